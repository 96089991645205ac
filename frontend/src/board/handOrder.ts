/** The order of the hand: sorted, until the player drags a card somewhere else in it. */

import { signal } from "@preact/signals";
import { type Card, intoRuns, sortedByRank } from "../cards/cards";
import { settings } from "../device/settings";
import { readStored, writeStored } from "../device/storage";
import type { State } from "../protocol/types";

const STORAGE_KEY = "kings-corner-hand-orders";
/** Enough for every seat of a shared phone, and for many games over days. */
const MOST_KEPT = 30;

/** By table, round and seat, newest first. Played cards stay in it, so that Undo puts them back. */
const orders = signal(readStored<[string, Card[]][]>(STORAGE_KEY, []));

const keyOf = ({ round, you }: State) => `${location.pathname} ${round} ${you}`;

const ownOrder = (state: State) => orders.value.find(([key]) => key === keyOf(state))?.[1];

function setOwnOrder(state: State, order?: Card[]): void {
  // Read again, since another tab may have another table open.
  const others = readStored(STORAGE_KEY, orders.value).filter(([key]) => key !== keyOf(state));
  orders.value = order ? [[keyOf(state), order], ...others.slice(0, MOST_KEPT - 1)] : others;
  writeStored(STORAGE_KEY, orders.value);
}

/** Every card that has a place, and after them any that were drawn since. */
function wholeOrder(state: State): Card[] {
  const own = ownOrder(state);
  if (own) return [...new Set([...own, ...state.hand])];
  if (!settings.value.sortIntoRuns) return sortedByRank(state.hand);
  return intoRuns(state.hand, state.rules.sides === "suit");
}

export const orderedHand = (state: State) =>
  wholeOrder(state).filter((card) => state.hand.includes(card));

/** Puts the card where the other one is, which moves aside. */
export function moveInHand(state: State, card: Card, other: Card): void {
  const order = wholeOrder(state);
  const [from, to] = [order.indexOf(card), order.indexOf(other)];
  if (from < 0 || to < 0 || from === to) return;
  order.splice(to, 0, ...order.splice(from, 1));
  setOwnOrder(state, order);
}

/** Goes back to a sorted hand. Returns whether the player had an order of their own. */
export function forgetOwnOrder(state: State): boolean {
  const had = !!ownOrder(state);
  if (had) setOwnOrder(state);
  return had;
}
