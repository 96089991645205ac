import type { Card } from "../cards/cards";
import type { Move, Play } from "../protocol/generated";
import { pileOf, SIDES } from "../protocol/selectors";
import type { PileName, State } from "../protocol/types";

/** The card in hand, or the pile, that the player has picked up. */
export type Selection = { card: Card } | { pile: PileName };

export const selectionKey = (source: Selection) => ("card" in source ? source.card : source.pile);

/** The legal actions that move what is selected. */
export function actionsFor(state: State, selected: Selection | null): (Play | Move)[] {
  if (!selected) return [];
  return "card" in selected
    ? state.legal.filter((a) => a.type === "play").filter((play) => play.card === selected.card)
    : state.legal.filter((a) => a.type === "move").filter((move) => move.from === selected.pile);
}

/**
 * The one sensible place for a card, if there is just one. Building on a pile, or starting a corner,
 * comes before using up an empty side. Empty places of one kind are all the same.
 */
export function obviousPlace(state: State, card: Card): PileName | undefined {
  const places = [...new Set(actionsFor(state, { card }).map(({ to }) => to))];
  const piles = places.filter((to) => pileOf(state, to).length);
  const corners = places.filter((to) => !SIDES.includes(to) && !piles.includes(to));
  const sensible = [...piles, ...corners.slice(0, 1)];
  return sensible.length > 1 ? undefined : (sensible[0] ?? places[0]);
}

export const canPickUp = (state: State, source: Selection) =>
  "card" in source || (SIDES.includes(source.pile) && pileOf(state, source.pile).length > 0);
