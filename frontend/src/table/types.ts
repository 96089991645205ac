import type { Card } from "../cards/cards";
import type { PlayCommand, Protocol, SeatFrame, StateFrame } from "../protocol/generated";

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
export const isYourTurn = (state: State) =>
  state.you !== null &&
  state.turn === state.you &&
  !state.timed_out &&
  !state.seats[state.you]?.stand_in;
export const isHost = (state: State) => state.host !== null && state.yours.includes(state.host);
export const isPerson = (seat: SeatFrame) =>
  seat.name !== null && (seat.kind === "human" || seat.stand_in);
export const isAlone = (state: State) =>
  state.seats.every((seat, number) => number === state.you || !isPerson(seat));

/** Whether several people pass this device around. */
export const isShared = (state: State) => state.yours.length > 1;
/** Whether to call a seat "you". On a shared device everyone goes by name. */
export const isYou = (state: State, seat: number | null | undefined) =>
  state.you !== null && seat === state.you && !isShared(state);

export const hasWon = (state: State) =>
  !!(state.winners ?? state.result?.winners)?.some((seat) => state.yours.includes(seat));

/** Whether the change that this state reports has handed the turn to the viewer. */
export const turnBeganFor = (state: State) =>
  isYourTurn(state) && state.events.some((event) => event.type === "end" || event.type === "deal");
