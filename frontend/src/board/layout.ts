/** Where each card lies, as a pure function of the table and the space that CSS gave it. */

import type { Card } from "../cards/cards";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Spot {
  x: number;
  y: number;
  width: number;
  z: number;
}

export interface HandShape {
  rows: number;
  perRow: number;
}

const HEIGHT_PER_WIDTH = 7 / 5;
const WIDEST_CARD = 132;
/** The part of a covered card that must show: its rank, and the suit beneath it. */
const VISIBLE_WIDTH = 0.5;
const VISIBLE_HEIGHT = 0.62;
const TOUCH_TARGET = 44;
const HAND_LAYER = 100;

export function centeredIn(box: Box, width: number): Spot {
  const x = box.x + (box.width - width) / 2;
  return { x, y: box.y + (box.height - width * HEIGHT_PER_WIDTH) / 2, width, z: 1 };
}

export const pileCardWidth = (cell: Box) =>
  Math.min(cell.width / 1.7, cell.height / 1.56, WIDEST_CARD);

/** The bottom card shows its left half and the top card all of itself. The rest are an edge. */
export function pileSpots(cell: Box, cards: Card[]): Spot[] {
  const center = centeredIn(cell, pileCardWidth(cell));
  const spread = cards.length > 2 ? 0.55 : cards.length === 2 ? VISIBLE_WIDTH : 0;
  return cards.map((_, index) => {
    const offset = index === 0 ? 0 : index === cards.length - 1 ? spread : VISIBLE_WIDTH - 0.01;
    return { ...center, x: center.x + (offset - spread / 2) * center.width, z: index + 1 };
  });
}

export function handShape(width: number, cards: number): HandShape {
  const comfortable = Math.max(8, Math.floor(width / TOUCH_TARGET) - 1);
  const rows = Math.min(3, Math.max(1, Math.ceil(cards / comfortable)));
  return { rows, perRow: Math.max(1, Math.ceil(cards / rows)) };
}

export function handSpots(box: Box, cards: Card[], { rows, perRow }: HandShape): Spot[] {
  const width = Math.min(
    box.height / (1 + VISIBLE_HEIGHT * (rows - 1)) / HEIGHT_PER_WIDTH,
    box.width / (1 + VISIBLE_WIDTH * (perRow - 1)),
  );
  const height = width * HEIGHT_PER_WIDTH;
  const rowStep = rows > 1 ? Math.min(height + 4, (box.height - height) / (rows - 1)) : 0;
  const top = box.y + (box.height - height - rowStep * (rows - 1)) / 2;
  // Rows that overlap would show through any gaps between cards.
  const across = rows > 1 ? perRow : cards.length;
  const step = Math.min(
    width * (rows > 1 ? 1 : 1.06),
    (box.width - width) / Math.max(1, across - 1),
  );
  return cards.map((_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, cards.length - row * perRow);
    const left = box.x + (box.width - width - step * (inRow - 1)) / 2;
    return {
      x: left + step * (index % perRow),
      y: top + rowStep * row,
      width,
      z: HAND_LAYER + index,
    };
  });
}

/** The part of a card in hand that the next card and the next row leave uncovered. */
export function visiblePart(spots: Spot[], index: number): Box {
  const { x, y, width } = spots[index] as Spot;
  const next = spots[index + 1];
  const nextRow = spots.find((spot) => spot.y > y);
  return {
    x,
    y,
    width: next?.y === y ? Math.min(width, next.x - x) : width,
    height: Math.min(width * HEIGHT_PER_WIDTH, (nextRow?.y ?? Infinity) - y),
  };
}
