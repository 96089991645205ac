/**
 * Lists, built from translated patterns. `Intl.ListFormat` takes 0.1 s to start on a slow phone.
 */

import { t } from "./translate";

/** "A, B, C" */
export const commaList = (items: string[]) =>
  items.length ? items.reduce((first, second) => t("{first}, {second}", { first, second })) : "";

/** "A, B and C" */
export function andList(items: string[]): string {
  const last = items.at(-1) ?? "";
  if (items.length < 2) return last;
  return t("{others} and {last}", { others: commaList(items.slice(0, -1)), last });
}

/** "A. B. C", for phrases that have no full stop of their own. */
export const periodList = (items: string[]) =>
  items.length ? items.reduce((first, second) => t("{first}. {second}", { first, second })) : "";

/** Puts whole sentences one after another, and skips those that do not apply. */
export const joinSentences = (...sentences: (string | false)[]) =>
  sentences.filter(Boolean).join(" ");
