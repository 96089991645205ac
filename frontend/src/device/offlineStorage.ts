/** What offline play keeps on the device. The game itself is written by the engine's worker. */

import { get } from "idb-keyval";
import { readStored, writeStored } from "./storage";

const CHOICES_KEY = "kings-corner-offline-choices";
const DEALT_KEY = "kings-corner-offline-dealt";

export const savedGame = () => get<string>("saved-game").catch(() => undefined);

export const hasUnfinishedGame = async () =>
  (await get<boolean>("saved-game-is-over").catch(() => undefined)) === false;

/** The fields of the form, as they were last sent. */
export const lastChoices = () => readStored<Record<string, string> | null>(CHOICES_KEY, null);

export function rememberChoices(form: HTMLFormElement): void {
  noteDealt(savedGamesChoices());
  writeStored(CHOICES_KEY, Object.fromEntries(new FormData(form)));
}

/** The last of those that were not refused, and so the saved game's. */
export const savedGamesChoices = () => readStored(DEALT_KEY, lastChoices());
export const noteDealt = (choices: Record<string, string> | null) =>
  writeStored(DEALT_KEY, choices);
