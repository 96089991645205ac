/** What offline play keeps on the device. The game itself is written by the engine's worker. */

import { get } from "idb-keyval";
import { rememberedPace } from "./pace";
import { readStored, writeStored } from "./storage";

const CHOICES_KEY = "kings-corner-offline-choices";
const DEALT_KEY = "kings-corner-offline-dealt";

export const savedGame = () => get<string>("saved-game").catch(() => undefined);

export const hasUnfinishedGame = async () =>
  (await get<boolean>("saved-game-is-over").catch(() => undefined)) === false;

/** The speed may have been changed since, during a game. */
function withPace(choices: Record<string, string> | null): Record<string, string> | null {
  const pace = rememberedPace();
  return choices && pace ? { ...choices, pace } : choices;
}

/** The fields of the form, as they were last sent. */
export const lastChoices = () => withPace(readStored(CHOICES_KEY, null));

export function rememberChoices(form: HTMLFormElement): void {
  noteDealt(savedGamesChoices());
  writeStored(CHOICES_KEY, Object.fromEntries(new FormData(form)));
}

/** The last of those that were not refused, and so the saved game's. */
export const savedGamesChoices = () => withPace(readStored(DEALT_KEY, lastChoices()));
export const noteDealt = (choices: Record<string, string> | null) =>
  writeStored(DEALT_KEY, choices);
