import { signal } from "@preact/signals";
import type { Card } from "../cards/cards";
import type { State } from "../table/types";

export interface Point {
  step: number;
  chances: number[];
}

export interface Moment {
  step: number;
  seat: number;
  could_go_out: boolean;
  loss: number;
  better: string[];
  piles: State["piles"];
  hand: Card[];
}

interface Review {
  points: Point[];
  moments: Moment[];
  judged: "win" | "score" | "nothing";
}

export const review = signal<Review | null>(null);
export const trouble = signal("");

export const replayPath = location.pathname.replace(/\/$/, "");

const BUSY = [429, 503];
const RETRY_MS = 3000;
let isLoading = false;

/** Keeps asking for as long as the server is only busy. */
export async function loadReview(): Promise<void> {
  if (review.value || isLoading) return;
  trouble.value = "";
  isLoading = true;
  try {
    let response = await fetch(`${replayPath}/review`);
    while (BUSY.includes(response.status)) {
      trouble.value = "Expert is busy with other rounds. Yours is coming…";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
      response = await fetch(`${replayPath}/review`);
    }
    const body = await response.json();
    if (response.ok) review.value = body;
    else trouble.value = body.message;
  } catch {
    trouble.value = "The site can’t be reached. Try again in a moment.";
  }
  isLoading = false;
}
