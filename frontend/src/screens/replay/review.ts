import { signal } from "@preact/signals";
import { t } from "../../i18n/translate";
import type { Move, Play } from "../../protocol/generated";

export interface ChancePoint {
  step: number;
  chances: number[];
}

/** A turn of the round, and a better way to have played it. */
export interface NotedTurn {
  step: number;
  last_step: number;
  seat: number;
  plays: (Play | Move)[];
  /** A sentence for each of `plays`, and unless they empty the hand, one for how the turn ends. */
  better: string[];
}

export interface KeyMoment extends NotedTurn {
  could_go_out: boolean;
  loss: number;
  reason: string;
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
