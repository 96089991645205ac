import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { recordSolved } from "../../features/streak/streak";
import type { Puzzle } from "../../protocol/pages";
import type { Session } from "../../session/session";

/**
 * Adds the daily puzzle to the streak once it is solved with no hint. Returns whether one was used.
 */
export function trackStreak({ hint, confirmed }: Session, puzzle: Puzzle): ReadonlySignal<boolean> {
  const wasHinted = signal(false);
  effect(() => {
    if (hint.value) wasHinted.value = true;
    const isSolved = confirmed.value?.phase === "finished";
    if (puzzle.isDaily && isSolved && !wasHinted.peek()) recordSolved(puzzle.day);
  });
  return wasHinted;
}
