/** Days in a row on which this device solved the daily puzzle. Days are counted in UTC. */

import { readStored, writeStored } from "../../device/storage";

const KEY = "kings-corner-streak";
const DAY_MS = 24 * 60 * 60 * 1000;

const latest = () => readStored(KEY, { day: 0, days: 0 });

export const today = () => Math.floor(Date.now() / DAY_MS);

/** Yesterday's streak still stands, since there is time to keep it. */
export const streakOn = (day: number) => (latest().day >= day - 1 ? latest().days : 0);

export function recordSolved(day: number): void {
  if (latest().day < day) writeStored(KEY, { day, days: streakOn(day) + 1 });
}
