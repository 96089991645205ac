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

export async function loadReview(): Promise<void> {
  if (review.value) return;
  trouble.value = "";
  try {
    const response = await fetch(`${replayPath}/review`);
    const body = await response.json();
    if (response.ok) review.value = body;
    else trouble.value = body.message;
  } catch {
    trouble.value = "The site can’t be reached. Try again in a moment.";
  }
}
