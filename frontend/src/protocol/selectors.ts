/** Questions about a state, as pure functions. */

import type { Card } from "../cards/cards";
import type { CardNaming } from "../cards/names";
import type { Rules, SeatFrame } from "./generated";
import type { Command, PileName, State } from "./types";

export const SIDES: PileName[] = ["N", "E", "S", "W"];
export const PILE_NAMES: PileName[] = [...SIDES, "NE", "SE", "SW", "NW"];

export const pileOf = (state: Pick<State, "piles">, name: PileName): Card[] =>
  state.piles[name] ?? [];
export const isYourTurn = (state: State) =>
  state.you !== null &&
  state.turn === state.you &&
  !state.timed_out &&
  !state.seats[state.you]?.stand_in;
export const may = (state: State, type: Command["type"]) => state.may.includes(type);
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

/** Of the match if it is over, and otherwise of the round that has just ended. */
export const winnersOf = (state: State) =>
  state.phase === "finished"
    ? state.seats.flatMap((seat, number) => (seat.won ? [number] : []))
    : roundWinners(state, state.result);

/** With a pot the lowest hand gains nothing by a block, so that is not shown as a win. */
export const roundWinners = (state: State, result: State["result"]) =>
  !result || (result.blocked && state.pot !== null) ? [] : result.winners;

export const hasWon = (state: State) =>
  winnersOf(state).some((seat) => state.yours.includes(seat) && !state.seats[seat]?.stand_in);

/** Whether the change that this state reports has handed the turn to the viewer. */
export const turnBeganFor = (state: State) =>
  isYourTurn(state) && state.events.some((event) => event.type === "end" || event.type === "deal");

export const isRoundOver = (state: State) => state.phase === "scored" || state.phase === "finished";

/** Whether a person plays from another device. */
export const hasOtherPeople = (state: State) =>
  state.seats.some((seat, number) => isPerson(seat) && !state.yours.includes(number));

/** How many cards someone is dealt, who is to get that many fewer. */
export const handSize = (rules: Rules, fewerCards: number) =>
  Math.max(3, rules.hand_size - fewerCards);

export const suitsMatter = ({ rules }: State) => rules.corners === "suit" || rules.sides === "suit";

/** A card is called by its color, unless its suit matters at this table. */
export const cardNaming = (state: State): CardNaming => (suitsMatter(state) ? "suit" : "color");

/** A family's game is rated too, but only those who chose a rated game are told so at the table. */
export const showsRating = (state: State) =>
  state.rated &&
  (state.strangers || state.seats.every((s, n) => n === state.you || !(isPerson(s) || s.left)));

export const hasPlay = (state: State) => state.legal.some((action) => action.type !== "end");

const seatsWhere = (state: State, isFree: boolean) =>
  state.seats.flatMap((seat, number) => ((seat.name === null) === isFree ? [number] : []));

export const takenSeats = (state: State) => seatsWhere(state, false);

/** The empty seats that can be taken. The rules may allow fewer players than there are seats. */
export const freeSeats = (state: State) =>
  seatsWhere(state, true).slice(0, state.most_players - takenSeats(state).length);
