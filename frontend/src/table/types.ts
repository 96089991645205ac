import type { Card } from "../cards/cards";
import type { PlayCommand, Protocol, StateFrame } from "../protocol";

export type State = StateFrame;
export type Frame = Protocol["frame"];
export type Action = State["legal"][number];
export type GameEvent = State["events"][number];
export type PileName = PlayCommand["to"];

type WithoutId<Each> = Each extends unknown ? Omit<Each, "id"> : never;
export type Request = WithoutId<Protocol["command"]>;

export const SIDES: PileName[] = ["N", "E", "S", "W"];
export const PILE_NAMES: PileName[] = [...SIDES, "NE", "SE", "SW", "NW"];

export const pileOf = (state: State, name: PileName): Card[] => state.piles[name] ?? [];
export const isYourTurn = (state: State) => state.you !== null && state.turn === state.you;
export const isAlone = (state: State) =>
  state.seats.every((seat, number) => number === state.you || seat.kind !== "human");

export const hasWon = (state: State) =>
  state.you !== null && !!(state.winners ?? state.result?.winners)?.includes(state.you);

/** Whether the change that this state reports has handed the turn to the viewer. */
export const turnBeganFor = (state: State) =>
  isYourTurn(state) && state.events.some((event) => event.type === "end" || event.type === "deal");
