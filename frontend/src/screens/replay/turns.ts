/** A round's steps as turns, and the steps of a turn that was never played. */

import type { Move, Play } from "../../protocol/generated";
import type { GameEvent, State } from "../../protocol/types";
import { afterLaying } from "../../session/prediction";

/** A card that was played, or a pile that was moved. */
export type Laid = Extract<GameEvent, { type: "play" | "move" }>;

export interface Turn {
  /** The step at which the player had the turn and had not yet done anything. */
  step: number;
  seat: number;
  laid: Laid[];
}

export const laidIn = (steps: State[]) =>
  steps
    .flatMap(({ events }) => events)
    .filter((event): event is Laid => event.type === "play" || event.type === "move");

export function turnsOf(steps: State[]): Turn[] {
  const starts = steps.flatMap(({ turn, events }, step) =>
    turn !== null && (!step || events.some(({ type }) => type === "end"))
      ? [{ step, seat: turn }]
      : [],
  );
  return starts.map(({ step, seat }, index) => {
    const lastStep = starts[index + 1]?.step ?? steps.length;
    return { step, seat, laid: laidIn(steps.slice(step + 1, lastStep + 1)) };
  });
}

/** The table after each of `plays`, made by `seat` from `start`. */
export function stepsAfter(start: State, seat: number, plays: (Play | Move)[]): State[] {
  let state = start;
  return plays.map((action) => {
    const held = { piles: state.piles, hand: state.open_hands?.[seat] ?? [] };
    const { piles, hand, event } = afterLaying(held, seat, action);
    const open_hands = state.open_hands?.map((each, at) => (at === seat ? hand : each)) ?? null;
    state = { ...state, piles, open_hands, events: [event] };
    return state;
  });
}
