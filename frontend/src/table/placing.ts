/** Where every face-up card lies, and how it looks there. Pure. */

import type { Card } from "../cards/cards";
import { pileSpots, type Spot } from "./layout";
import { PILE_NAMES, type PileName, pileOf, type State } from "./types";
import type { Boxes } from "./useBoxes";

export interface Placed {
  card: Card;
  spot: Spot;
  /** Absent for a card in hand. */
  on?: { pile: PileName; index: number; size: number };
}

export function onPiles(state: State, boxes: Boxes): Placed[] {
  return PILE_NAMES.flatMap((pile) => {
    const [cell, cards] = [boxes[pile], pileOf(state, pile)];
    return (cell ? pileSpots(cell, cards) : []).map((spot, index) => ({
      card: cards[index] as Card,
      spot,
      on: { pile, index, size: cards.length },
    }));
  });
}
