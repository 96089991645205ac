/** What a finished game did to the player's rating, and the level that they might try next. */

import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { State } from "../../protocol/types";

export interface Progress {
  rating: number | null;
  change: number | null;
  /** The game has yet to be rated. */
  pending: boolean;
  suggestion: { level: string; message: string; label: string } | null;
}

const RETRY_MS = 700;
const MOST_TRIES = 6;

/** Null until the match is over and the site has answered. */
export function followProgress(state: ReadonlySignal<State | null>, code: string) {
  const progress = signal<Progress | null>(null);
  let hasAsked = false;

  async function ask(triesLeft: number): Promise<void> {
    const response = await fetch(`/api/progress?table=${code}`);
    if (!response.ok) return;
    progress.value = await response.json();
    if (progress.value?.pending && triesLeft)
      setTimeout(() => ask(triesLeft - 1).catch(() => {}), RETRY_MS);
  }

  effect(() => {
    if (hasAsked || state.value?.phase !== "finished" || state.value.you === null) return;
    hasAsked = true;
    ask(MOST_TRIES).catch(() => {});
  });
  return progress;
}
