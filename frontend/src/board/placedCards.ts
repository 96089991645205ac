/** Pairs each face-up card with its position on screen. */

import type { Card } from "../cards/cards";
import { faceStyle, INDEX_WIDTH } from "../cards/faceStyle";
import { PILE_NAMES, pileOf } from "../protocol/selectors";
import type { PileName, State } from "../protocol/types";
import { type PileLayout, pileCardWidth, pileLayout, type Spot } from "./layout";
import type { Boxes } from "./useBoxes";

export interface PlacedCard {
  card: Card;
  spot: Spot;
  /** Absent for a card in hand. */
  on?: { pile: PileName; index: number; size: number; isFolded: boolean };
}

/** Undefined until the board has been measured. */
export function layOutPile(state: State, boxes: Boxes, pile: PileName): PileLayout | undefined {
  const cell = boxes[pile];
  const cards = pileOf(state, pile).length;
  return cell && pileLayout(cell, pile, cards, INDEX_WIDTH[faceStyle(pileCardWidth(cell))]);
}

export function placePileCards(state: State, boxes: Boxes): PlacedCard[] {
  return PILE_NAMES.flatMap((pile) => {
    const cards = pileOf(state, pile);
    const { spots = [], isFolded = false } = layOutPile(state, boxes, pile) ?? {};
    return spots.map((spot, index) => ({
      card: cards[index] as Card,
      spot,
      on: { pile, index, size: cards.length, isFolded },
    }));
  });
}
