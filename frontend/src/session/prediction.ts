/** Predicts the table after the plays in flight, so that they show before the server answers. */

import { type Card, DECK, fits, isUnnamedJoker, physicalCard, rankOf } from "../cards/cards";
import type { Move, Play } from "../protocol/generated";
import { PILE_NAMES, pileOf, SIDES } from "../protocol/selectors";
import type { Action, GameEvent, PileName, State } from "../protocol/types";

export type PendingAction = Action | { type: "undo" };

interface Prediction {
  state: State;
  history: GameEvent[];
}

export const predict = (known: Prediction, actions: PendingAction[]): Prediction =>
  actions.reduce(afterAction, known);

function afterAction(known: Prediction, action: PendingAction): Prediction {
  const { state, history } = known;
  if (action.type === "undo") return afterUndo(known);
  // After a lost connection, the table may already show an action that has not been answered.
  if (state.you === null || !state.legal.some((each) => isSame(each, action))) return known;
  if (action.type === "end") {
    const holders = state.seats.flatMap(({ cards }, seat) => (cards ? [seat] : []));
    const turn = holders.find((seat) => seat > (state.you ?? 0)) ?? holders[0] ?? null;
    return { state: { ...state, turn, legal: [], events: [] }, history };
  }

  const { piles, hand, event } = afterLaying(state, state.you, action);
  const next = { ...state, piles, hand, events: [event], can_undo: state.undo !== "off" };
  return { state: withLegal(next), history: [...history, event] };
}

/** The piles and a seat's hand after a legal play or move, and the event that tells of it. */
export function afterLaying(
  state: Pick<State, "piles" | "hand">,
  seat: number,
  action: Play | Move,
) {
  const { to } = action;
  const laid = action.type === "move" ? pileOf(state, action.from) : [asLaid(action)];
  const piles = { ...state.piles, [to]: [...pileOf(state, to), ...laid] };
  if (action.type === "move") piles[action.from] = [];
  const hand = state.hand.filter((card) => action.type === "move" || card !== action.card);
  const event: GameEvent =
    action.type === "move"
      ? { ...action, seat, cards: laid }
      : { type: "play", seat, card: asLaid(action), to };
  return { piles, hand, event };
}

/** The play that an undo would reverse, if it is the last thing that happened, and in this turn. */
export function ownLastPlay({ state, history }: Prediction) {
  const last = history.at(-1);
  const isLaid = last?.type === "play" || last?.type === "move";
  return isLaid && last.seat === state.turn && last.seat === state.you ? last : null;
}

/** An undo that goes back further than `ownLastPlay` waits for the server, and so does the player. */
function afterUndo(known: Prediction): Prediction {
  const { state, history } = known;
  const last = ownLastPlay(known);
  if (!last) return { state: { ...state, can_undo: false, legal: [], events: [] }, history };
  const lifted = last.type === "move" ? last.cards : [last.card];
  const piles = { ...state.piles, [last.to]: pileOf(state, last.to).slice(0, -lifted.length) };
  if (last.type === "move") piles[last.from] = lifted;
  const hand = last.type === "play" ? [...state.hand, physicalCard(last.card)] : state.hand;
  const earlier = history.slice(0, -1);
  const hasMore =
    state.undo === "free" &&
    earlier.some((event) => event.type === "end" && event.seat === state.you);
  const can_undo = hasMore || !!ownLastPlay({ state, history: earlier });
  return { state: withLegal({ ...state, piles, hand, can_undo, events: [] }), history: earlier };
}

function withLegal(state: State): State {
  const ending = state.legal.filter((each) => each.type === "end");
  return {
    ...state,
    legal: state.hand.length ? [...plays(state), ...moves(state), ...ending] : [],
  };
}

const asLaid = (play: Play) => (play.as ? `${play.card}=${play.as}` : play.card);

const actionKey = (action: Action) =>
  action.type === "end"
    ? ""
    : `${action.type === "play" ? asLaid(action) : action.from}>${action.to}`;

const isSame = (a: Action, b: Action) => actionKey(a) === actionKey(b);

function pileAccepts(state: State, name: PileName, card: Card): boolean {
  const top = pileOf(state, name).at(-1);
  const isSide = SIDES.includes(name);
  if (!top) return isSide || rankOf(card) === "K";
  return fits(card, top, state.rules[isSide ? "sides" : "corners"] === "suit");
}

function plays(state: State): Play[] {
  return state.hand.flatMap((card) =>
    PILE_NAMES.flatMap((to): Play[] => {
      if (!isUnnamedJoker(card))
        return pileAccepts(state, to, card) ? [{ type: "play", card, to }] : [];
      const names = DECK.filter((name) => pileAccepts(state, to, name));
      return names.map((name) => ({ type: "play", card, to, as: name }));
    }),
  );
}

function moves(state: State): Move[] {
  const places = PILE_NAMES.filter((to) => !SIDES.includes(to) || pileOf(state, to).length);
  return SIDES.flatMap((from) => {
    const [bottom] = pileOf(state, from);
    const open = places.filter((to) => bottom && pileAccepts(state, to, bottom));
    return open.map((to): Move => ({ type: "move", from, to }));
  });
}
