import { batch, computed, effect, signal } from "@preact/signals";
import type { ReplayTransport } from "../../transport/replayTransport";
import type { KeyMoment } from "./review";

const STEP_INTERVAL_MS = 900;

export type Playback = ReturnType<typeof createPlayback>;

/** The position in a replay, and the controls that move it. */
export function createPlayback({ steps, seek }: ReplayTransport, firstStep: number) {
  const lastStep = steps.length - 1;
  const step = signal(-1);
  /** The seat whose better turn is on show, in place of what happened. */
  const betterTurnSeat = signal<number | null>(null);
  const isPlaying = signal(false);
  const events = computed(() => steps[step.value]?.events ?? []);

  function goTo(wanted: number): void {
    const index = Math.max(0, Math.min(lastStep, Math.round(wanted) || 0));
    batch(() => {
      // Cards fly only for a step forward. A jump just shows where they lie.
      seek(index, index === step.value + 1 ? {} : { events: [] });
      step.value = index;
      betterTurnSeat.value = null;
      if (index === lastStep) isPlaying.value = false;
    });
  }

  /** Shows the table as a better turn would have left it. */
  function showBetterTurn({ step: index, seat, piles, hand }: KeyMoment): void {
    const open_hands =
      steps[index]?.open_hands?.map((held, number) => (number === seat ? hand : held)) ?? null;
    batch(() => {
      isPlaying.value = false;
      goTo(index);
      seek(index, { events: [], piles, open_hands });
      betterTurnSeat.value = seat;
    });
  }

  function stepBy(distance: number): void {
    isPlaying.value = false;
    goTo(step.value + distance);
  }

  function playOrPause(): void {
    if (step.value === lastStep) goTo(0);
    isPlaying.value = !isPlaying.value;
  }

  effect(() => {
    if (!isPlaying.value) return;
    const timer = setInterval(() => goTo(step.value + 1), STEP_INTERVAL_MS);
    return () => clearInterval(timer);
  });

  goTo(firstStep);
  return {
    step,
    lastStep,
    events,
    isPlaying,
    betterTurnSeat,
    goTo,
    stepBy,
    playOrPause,
    showBetterTurn,
  };
}
