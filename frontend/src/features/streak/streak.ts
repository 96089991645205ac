/** Days in a row on which this device solved the daily puzzle. A day ends at its own midnight. */

import { readStored, writeStored } from "../../device/storage";

const KEY = "kings-corner-streak";
const DAY_MS = 24 * 60 * 60 * 1000;

const latest = () => readStored(KEY, { day: 0, days: 0 });

export function today(): number {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** Yesterday's streak still stands, since there is time to keep it. */
export const streakOn = (day: number) => (latest().day >= day - 1 ? latest().days : 0);

export function recordSolved(day: number): void {
  if (latest().day < day) writeStored(KEY, { day, days: streakOn(day) + 1 });
}
