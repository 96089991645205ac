/** Daily puzzles that only this device knows of. They are sent to the site, which keeps the streak. */

import { problemWith, sendToApi } from "../../device/api";
import { readStored, takeStored, writeStored } from "../../device/storage";

const KEY = "kings-corner-offline-puzzles";
/** Where releases before 0.5 kept the streak: its last day, counted from 1970, and its length. */
const EARLIER_KEY = "kings-corner-streak";
const DAY_MS = 24 * 60 * 60 * 1000;
const MOST_DAYS = 1000;

type Days = Record<"solved" | "hinted", string[]>;

const asDate = (utcMs: number) => new Date(utcMs).toISOString().slice(0, 10);

/** By this device's calendar, as "2026-12-31". */
export function today(): string {
  const now = new Date();
  return asDate(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

export const puzzlesOnDevice = () => readStored<Days>(KEY, { solved: [], hinted: [] });

export function noteOnDevice(what: keyof Days, day: string): void {
  const days = puzzlesOnDevice();
  if (days.solved.includes(day) || days[what].includes(day)) return;
  writeStored(KEY, { ...days, [what]: [...days[what], day] });
}

/** Resolves to whether there was anything to send, and the site has taken it. */
export async function sendPuzzlesOnDevice(): Promise<boolean> {
  const { solved, hinted } = puzzlesOnDevice();
  const { day, days } = readStored(EARLIER_KEY, { day: 0, days: 0 });
  const earlier = Array.from({ length: days }, (_, ago) => asDate((day - ago) * DAY_MS));
  if (!solved.length && !hinted.length && !earlier.length) return false;
  const body = { solved: [...solved, ...earlier].slice(0, MOST_DAYS), hinted };
  const sent = sendToApi("session", {}).then(() => sendToApi("puzzle-streak", body));
  if (await problemWith(sent)) return false;
  for (const key of [KEY, EARLIER_KEY]) takeStored(key, null);
  return true;
}
