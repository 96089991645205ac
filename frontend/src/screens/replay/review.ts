import { signal } from "@preact/signals";
import type { Card } from "../../cards/cards";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";

export interface ChancePoint {
  step: number;
  chances: number[];
}

export interface KeyMoment {
  step: number;
  last_step: number;
  seat: number;
  could_go_out: boolean;
  loss: number;
  reason: string;
  better: string[];
  piles: State["piles"];
  hand: Card[];
}

export interface Review {
  points: ChancePoint[];
  moments: KeyMoment[];
  judged: "win" | "score" | "nothing";
}

/** Whether the chart shows the player no worse off after a turn that has a note. */
export function lineDoesNotFall(points: ChancePoint[], moment: KeyMoment): boolean {
  const chanceAt = (step: number) =>
    points.find((point) => point.step === step)?.chances[moment.seat] ?? 0;
  return chanceAt(moment.last_step) > chanceAt(moment.step) - LEAST_VISIBLE_FALL;
}

const LEAST_VISIBLE_FALL = 0.01;
const BUSY_STATUSES = [429, 503];
const RETRY_MS = 3000;

export type ReviewLoader = ReturnType<typeof createReviewLoader>;

/** Fetches the review of the round at `replayPath`, once. */
export function createReviewLoader(replayPath: string) {
  const review = signal<Review | null>(null);
  const problem = signal("");
  let isLoading = false;

  /** Keeps asking for as long as the server is only busy. */
  async function load(): Promise<void> {
    if (review.value || isLoading) return;
    problem.value = "";
    isLoading = true;
    try {
      let response = await fetch(`${replayPath}/review`);
      while (BUSY_STATUSES.includes(response.status)) {
        problem.value = t("The coach is busy with other rounds. Yours is coming…");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
        response = await fetch(`${replayPath}/review`);
      }
      const body = await response.json();
      if (response.ok) review.value = body;
      else problem.value = body.message;
    } catch {
      problem.value = t("The site can’t be reached. Try again in a moment.");
    }
    isLoading = false;
  }

  return { review, problem, load };
}
