/** What the table will look like once the plays still in flight have landed. Only a guess. */

import { type Card, DECK, fits, isUnnamedJoker, pieceOf, rankOf } from "../cards/cards";
import type { Move, Play } from "../protocol/generated";
import {
  type Action,
  type GameEvent,
  PILE_NAMES,
  type PileName,
  pileOf,
  SIDES,
  type State,
} from "./types";

export type Deed = Action | { type: "undo" };

interface Guess {
  state: State;
  history: GameEvent[];
}

export const foresee = (known: Guess, deeds: Deed[]): Guess => deeds.reduce(after, known);

function after(guess: Guess, deed: Deed): Guess {
  const { state, history } = guess;
  if (deed.type === "undo") return undone(guess);
  // After a lost connection, the table may already show an action that has not been answered.
  if (state.you === null || !state.legal.some((each) => isSame(each, deed))) return guess;
  if (deed.type === "end") {
    const holders = state.seats.flatMap(({ cards }, seat) => (cards ? [seat] : []));
    const turn = holders.find((seat) => seat > (state.you ?? 0)) ?? holders[0] ?? null;
    return { state: { ...state, turn, legal: [], events: [] }, history };
  }

  const { to } = deed;
  const laid = deed.type === "move" ? pileOf(state, deed.from) : [asLaid(deed)];
  const piles = { ...state.piles, [to]: [...pileOf(state, to), ...laid] };
  if (deed.type === "move") piles[deed.from] = [];
  const hand = state.hand.filter((card) => deed.type === "move" || card !== deed.card);
  const event: GameEvent =
    deed.type === "move"
      ? { ...deed, seat: state.you, cards: laid }
      : { type: "play", seat: state.you, card: asLaid(deed), to };
  const next = { ...state, piles, hand, events: [event], can_undo: state.undo !== "off" };
  return { state: withLegal(next), history: [...history, event] };
}

/** Only the player's own last play can be reversed here. Anything further back is the server's. */
function undone(guess: Guess): Guess {
  const { state, history } = guess;
  const last = history.at(-1);
  if (!last || !("to" in last) || last.seat !== state.turn || last.seat !== state.you) return guess;
  const lifted = last.type === "move" ? last.cards : [last.card];
  const piles = { ...state.piles, [last.to]: pileOf(state, last.to).slice(0, -lifted.length) };
  if (last.type === "move") piles[last.from] = lifted;
  const hand = last.type === "play" ? [...state.hand, pieceOf(last.card)] : state.hand;
  return { state: withLegal({ ...state, piles, hand, events: [] }), history: history.slice(0, -1) };
}

function withLegal(state: State): State {
  const ending = state.legal.filter((each) => each.type === "end");
  return {
    ...state,
    legal: state.hand.length ? [...plays(state), ...moves(state), ...ending] : [],
  };
}

const asLaid = (play: Play) => (play.as ? `${play.card}=${play.as}` : play.card);

const written = (action: Action) =>
  action.type === "end"
    ? ""
    : `${action.type === "play" ? asLaid(action) : action.from}>${action.to}`;

const isSame = (a: Action, b: Action) => written(a) === written(b);

function takes(state: State, name: PileName, card: Card): boolean {
  const top = pileOf(state, name).at(-1);
  const isSide = SIDES.includes(name);
  if (!top) return isSide || rankOf(card) === "K";
  return fits(card, top, !isSide && state.rules.corners === "suit");
}

function plays(state: State): Play[] {
  return state.hand.flatMap((card) =>
    PILE_NAMES.flatMap((to): Play[] => {
      if (!isUnnamedJoker(card)) return takes(state, to, card) ? [{ type: "play", card, to }] : [];
      const names = DECK.filter((name) => takes(state, to, name));
      return names.map((name) => ({ type: "play", card, to, as: name }));
    }),
  );
}

function moves(state: State): Move[] {
  const places = PILE_NAMES.filter((to) => !SIDES.includes(to) || pileOf(state, to).length);
  return SIDES.flatMap((from) => {
    const [bottom] = pileOf(state, from);
    const open = places.filter((to) => bottom && takes(state, to, bottom));
    return open.map((to): Move => ({ type: "move", from, to }));
  });
}
