/** What the table will look like once the plays still in flight have landed. Only a guess. */

import { type Card, DECK, fits, isUnnamedJoker, rankOf } from "../cards/cards";
import type { Move, Play } from "../protocol";
import {
  type Action,
  type GameEvent,
  PILE_NAMES,
  type PileName,
  pileOf,
  SIDES,
  type State,
} from "./types";

/** The result's `events` are those of the actions, in order. */
export function foresee(state: State, actions: Action[]): State {
  return actions.reduce(after, { ...state, events: [] });
}

function after(state: State, action: Action): State {
  // After a lost connection, the table may already show an action that has not been answered.
  if (state.you === null || !state.legal.some((each) => isSame(each, action))) return state;
  if (action.type === "end") return { ...state, legal: [] };

  const { to } = action;
  const laid = action.type === "move" ? pileOf(state, action.from) : [asLaid(action)];
  const piles = { ...state.piles, [to]: [...pileOf(state, to), ...laid] };
  if (action.type === "move") piles[action.from] = [];
  const hand = state.hand.filter((card) => action.type === "move" || card !== action.card);
  const event: GameEvent =
    action.type === "move"
      ? { ...action, seat: state.you, cards: laid }
      : { type: "play", seat: state.you, card: asLaid(action), to };

  const next = { ...state, piles, hand, events: [...state.events, event] };
  const ending = state.legal.filter((each) => each.type === "end");
  const legal = hand.length ? [...plays(next), ...moves(next), ...ending] : [];
  return { ...next, legal, can_undo: state.undo !== "off" };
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
