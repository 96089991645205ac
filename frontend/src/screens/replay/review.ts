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
  /** The few that the review lists. */
  moments: KeyMoment[];
  /** On every other slip. They are shown only at their turns. */
  other_moments: KeyMoment[];
  judged: "win" | "score" | "nothing";
  /** These three are by seat. */
  accuracy: (number | null)[];
  /** What the cards and everyone's choices added to an even chance, where 1 is a whole win. */
  luck: number[];
  play: number[];
}

export const everyMoment = (review: Review | null) =>
  review ? [...review.moments, ...review.other_moments] : [];

/** How much of one player's result was the cards. */
export function luckSentence(luck: number, play: number): string {
  // Rounded as the bars' figures are, so that the sentence agrees with them.
  const [byCards, byPlay] = [Math.round(100 * Math.abs(luck)), Math.round(100 * Math.abs(play))];
  if (Math.abs(luck + play) < SHARED_RESULT) return t("The cards and the play evened out.");
  if (luck * play > 0 || !byCards || !byPlay) {
    const percent = Math.round((100 * byCards) / (byCards + byPlay));
    return t("About {percent}% of the result was the cards.", { percent });
  }
  return byCards > byPlay
    ? t("The cards decided it.")
    : t("The play decided it, in spite of the cards.");
}

/** Whether the chart shows the player no worse off after a turn that has a note. */
export function lineDoesNotFall(points: ChancePoint[], moment: KeyMoment): boolean {
  const chanceAt = (step: number) =>
    points.find((point) => point.step === step)?.chances[moment.seat] ?? 0;
  return chanceAt(moment.last_step) > chanceAt(moment.step) - LEAST_VISIBLE_FALL;
}

/** A result this near to an even chance is a round that everyone shared. */
const SHARED_RESULT = 0.02;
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
