import { batch, computed, effect, signal } from "@preact/signals";
import type { State } from "../../protocol/types";
import type { ReplayTransport } from "../../transport/replayTransport";
import type { NotedTurn } from "./review";
import { laidIn, stepsAfter, turnsOf } from "./turns";

const STEP_INTERVAL_MS = 900;
/** Slower, since there is a sentence to read with each play. */
const LINE_INTERVAL_MS = 1300;

/** One of the two ways through a turn that has a note: as it was played, or the better way. */
export interface Line {
  turn: NotedTurn;
  isBetter: boolean;
  /** The table before the turn, and after each of its plays. */
  steps: State[];
}

export type Playback = ReturnType<typeof createPlayback>;

/** The position in a replay, and the controls that move it. */
export function createPlayback({ steps, seek }: ReplayTransport, firstStep: number) {
  const lastStep = steps.length - 1;
  const turns = turnsOf(steps);
  /** The step of the real round. It stays at the start of a turn while a better one is on show. */
  const step = signal(-1);
  const line = signal<Line | null>(null);
  /** The index in the line's steps. */
  const place = signal(0);
  const isPlaying = signal(false);
  /** The index of the turn that is on the table. */
  const turnIndex = computed(() =>
    turns.findLastIndex((turn) => turn.step <= (line.value?.turn.step ?? step.value)),
  );
  const isAtEnd = computed(() =>
    line.value ? place.value === line.value.steps.length - 1 : step.value === lastStep,
  );

  // Cards fly only for a step forward. A jump just shows where they lie.
  const eventsFor = (isNext: boolean) => (isNext ? {} : { events: [] });

  function show(wanted: number): void {
    const index = Math.max(0, Math.min(lastStep, Math.round(wanted) || 0));
    seek(index, eventsFor(index === step.value + 1 && !line.value?.isBetter));
    step.value = index;
    line.value = null;
  }

  function showInLine(shown: Line, index: number): void {
    const { turn, isBetter } = shown;
    const isNext = shown === line.value && index === place.value + 1;
    const history = laidIn(shown.steps.slice(1, index + 1));
    step.value = isBetter ? turn.step : turn.step + index;
    seek(step.value, { ...shown.steps[index], history, version: 0, ...eventsFor(isNext) });
    line.value = shown;
    place.value = index;
  }

  /** Stepping out of a line leads back to the round, but nothing follows a better turn. */
  function advance(distance: number): void {
    const [shown, index] = [line.value, place.value + distance];
    batch(() => {
      if (shown?.steps[index]) showInLine(shown, index);
      else if (!shown?.isBetter || (index < 0 && step.value > 0)) show(step.value + distance);
      if (isAtEnd.value) isPlaying.value = false;
    });
  }

  function goTo(wanted: number): void {
    batch(() => {
      isPlaying.value = false;
      show(wanted);
    });
  }

  function stepBy(distance: number): void {
    isPlaying.value = false;
    advance(distance);
  }

  /** Goes to the start of an earlier or a later turn. The round's end comes after the last. */
  function turnBy(distance: -1 | 1): void {
    const now = line.value?.turn.step ?? step.value;
    const earlier = turns.findLast((turn) => turn.step < now)?.step ?? 0;
    goTo(distance < 0 ? earlier : (turns.find((turn) => turn.step > now)?.step ?? lastStep));
  }

  function lineOf(turn: NotedTurn, isBetter: boolean): Line {
    if (!isBetter) return { turn, isBetter, steps: steps.slice(turn.step, turn.last_step + 1) };
    const start = steps[turn.step] as State;
    const better = [start, ...stepsAfter(start, turn.seat, turn.plays)];
    // The last sentence, such as which cards to keep, has a step at which nothing moves.
    if (turn.better.length > turn.plays.length)
      better.push({ ...(better.at(-1) as State), events: [] });
    return { turn, isBetter, steps: better };
  }

  /** Goes back to the start of a line's turn, and plays through it. */
  function playLine(shown: Line): void {
    batch(() => {
      showInLine({ ...shown }, 0);
      isPlaying.value = true;
    });
  }

  function playOrPause(): void {
    if (isAtEnd.value && line.value?.isBetter) playLine(line.value);
    else {
      if (isAtEnd.value) goTo(step.value === lastStep ? 0 : step.value);
      isPlaying.value = !isPlaying.value;
    }
  }

  effect(() => {
    if (!isPlaying.value) return;
    const interval = line.value ? LINE_INTERVAL_MS : STEP_INTERVAL_MS;
    const timer = setInterval(() => advance(1), interval);
    return () => clearInterval(timer);
  });

  goTo(firstStep);
  return {
    steps,
    turns,
    step,
    lastStep,
    turnIndex,
    line,
    place,
    isAtEnd,
    isPlaying,
    goTo,
    stepBy,
    turnBy,
    playOrPause,
    lineOf,
    playLine,
  };
}
