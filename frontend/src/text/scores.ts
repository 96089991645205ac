/** Sentences with a score in them. `unit` is the code that a state has in `scoring.unit`. */

import { tn } from "../i18n/translate";

export function scoreAmount(count: number, unit: string): string {
  if (unit === "chip") return tn("{count} chip", "{count} chips", count);
  if (unit === "corner") return tn("{count} corner", "{count} corners", count);
  return tn("{count} point", "{count} points", count);
}

/** The word alone, to stand beside a number that is styled apart from it. */
export function scoreUnit(count: number, unit: string): string {
  if (unit === "chip") return tn("chip", "chips", count);
  if (unit === "corner") return tn("corner", "corners", count);
  return tn("point", "points", count);
}

export function yourScore(count: number, unit: string): string {
  if (unit === "chip") return tn("You have {count} chip", "You have {count} chips", count);
  if (unit === "corner") return tn("You have {count} corner", "You have {count} corners", count);
  return tn("You have {count} point", "You have {count} points", count);
}
