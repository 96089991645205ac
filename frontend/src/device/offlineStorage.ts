/** What offline play keeps on the device. The game itself is written by the engine's worker. */

import { get } from "idb-keyval";
import { readStored, writeStored } from "./storage";

const CHOICES_KEY = "kings-corner-offline-choices";

export const savedGame = () => get<string>("saved-game").catch(() => undefined);

export const hasUnfinishedGame = async () =>
  (await get<boolean>("saved-game-is-over").catch(() => undefined)) === false;

/** The fields of the form, as they were last sent. */
export const lastChoices = () => readStored<Record<string, string> | null>(CHOICES_KEY, null);

export const rememberChoices = (form: HTMLFormElement) =>
  writeStored(CHOICES_KEY, Object.fromEntries(new FormData(form)));
