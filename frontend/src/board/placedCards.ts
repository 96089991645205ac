/** Pairs each face-up card with its position on screen. */

import type { Card } from "../cards/cards";
import { PILE_NAMES, pileOf } from "../protocol/selectors";
import type { PileName, State } from "../protocol/types";
import { pileSpots, type Spot } from "./layout";
import type { Boxes } from "./useBoxes";

export interface PlacedCard {
  card: Card;
  spot: Spot;
  /** Absent for a card in hand. */
  on?: { pile: PileName; index: number; size: number };
}

export function placePileCards(state: State, boxes: Boxes): PlacedCard[] {
  return PILE_NAMES.flatMap((pile) => {
    const [cell, cards] = [boxes[pile], pileOf(state, pile)];
    return (cell ? pileSpots(cell, cards) : []).map((spot, index) => ({
      card: cards[index] as Card,
      spot,
      on: { pile, index, size: cards.length },
    }));
  });
}
