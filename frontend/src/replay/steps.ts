/** A finished round, one action at a time. It is shown through the live table's own store. */

import { batch, effect, signal } from "@preact/signals";
import { page } from "../table/page";
import { show } from "../table/store";
import type { State } from "../table/types";
import type { Moment } from "./review";

const PLAY_MS = 900;

const steps: State[] = [];
for (const change of page.replay?.steps ?? []) steps.push({ ...steps.at(-1), ...change } as State);

export const lastStep = steps.length - 1;
export const step = signal(-1);
/** The seat whose better turn is on show. */
export const imagined = signal<number | null>(null);
export const isPlaying = signal(false);
export const eventsOf = (index: number) => steps[index]?.events ?? [];

export function goTo(wanted: number): void {
  const index = Math.max(0, Math.min(lastStep, Math.round(wanted) || 0));
  const history = steps
    .slice(0, index + 1)
    .flatMap(({ events }) => events)
    .filter((event) => event.type !== "undo");
  // Cards fly only for a step forward. A jump just shows where they lie.
  const isNext = index === step.value + 1;
  batch(() => {
    show({
      ...(steps[index] as State),
      version: 0,
      events: isNext ? eventsOf(index) : [],
      history,
    });
    step.value = index;
    imagined.value = null;
    if (index === lastStep) isPlaying.value = false;
  });
}

/** Shows the table as a better turn would have left it. */
export function imagine({ step: index, seat, piles, hand }: Moment): void {
  const then = steps[index] as State;
  const open_hands =
    then.open_hands?.map((held, number) => (number === seat ? hand : held)) ?? null;
  batch(() => {
    isPlaying.value = false;
    goTo(index);
    show({ ...then, version: 0, events: [], piles, open_hands });
    imagined.value = seat;
  });
}

export function stepBy(steps: number): void {
  isPlaying.value = false;
  goTo(step.value + steps);
}

export function playOrPause(): void {
  if (step.value === lastStep) goTo(0);
  isPlaying.value = !isPlaying.value;
}

effect(() => {
  if (!isPlaying.value) return;
  const timer = setInterval(() => goTo(step.value + 1), PLAY_MS);
  return () => clearInterval(timer);
});

addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  if (
    document.querySelector("dialog[open]") ||
    target instanceof HTMLInputElement ||
    altKey ||
    metaKey
  )
    return;
  if (key === "ArrowRight") stepBy(1);
  if (key === "ArrowLeft") stepBy(-1);
});

goTo(Number(location.hash.slice(1)));
