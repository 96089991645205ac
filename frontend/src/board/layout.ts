/** Where each card lies, as a pure function of the table and the space that CSS gave it. */

import type { PileName } from "../protocol/types";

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
  /** In degrees, clockwise about the card's middle. */
  angle?: number;
  /** How far the curve of the hand lowers the card. */
  drop?: number;
}

export interface PileLayout {
  spots: Spot[];
  /** The outline of the whole pile, or of one card if it is empty, before it is turned. */
  outline: { width: number; height: number; angle: number; shift: number };
  /** Whether there is room to read only its two ends. */
  isFolded: boolean;
}

export interface HandShape {
  rows: number;
  perRow: number;
}

export const HEIGHT_PER_WIDTH = 7 / 5;
const WIDEST_CARD = 220;
/** In a hand, at least this much of a covered card shows: its rank, and the suit beneath it. */
const VISIBLE_WIDTH = 0.5;
const VISIBLE_HEIGHT = 0.66;
/** Of each card between the ends of a folded pile. */
const WIDEST_EDGE = 0.08;
const TOUCH_TARGET = 44;
const NARROWEST_STRIP = 25;
const HAND_LAYER = 100;
const CORNER_TILTS: Partial<Record<PileName, number>> = { NW: -1, NE: 1, SE: -1, SW: 1 };
/** East and West lie close to the stock, so that the sides make a cross. */
const SIDE_PULLS: Partial<Record<PileName, number>> = { W: 0.5, E: -0.5 };
const STEEPEST_CORNER = 26;
/** Of its cell. A wider corner pile would lose its angle, and run into its neighbor. */
const WIDEST_CORNER = 0.86;
/** Of the cards at either end of a hand. The drop is in widths of a card. */
const HAND_CURVE = { angle: 6, drop: 0.1 };

const radians = (degrees: number) => (degrees * Math.PI) / 180;

export function centeredIn(box: Box, width: number): Spot {
  const x = box.x + (box.width - width) / 2;
  return { x, y: box.y + (box.height - width * HEIGHT_PER_WIDTH) / 2, width, z: 1 };
}

export const pileCardWidth = (cell: Box) =>
  Math.min(cell.width / 1.87, cell.height / 1.56, WIDEST_CARD);

/** `indexWidth` is the part of a card that must show for it to be read. */
export function pileLayout(
  cell: Box,
  name: PileName,
  cards: number,
  indexWidth: number,
): PileLayout {
  const center = centeredIn(cell, pileCardWidth(cell));
  const { width } = center;
  const room = cell.width * (name in CORNER_TILTS ? WIDEST_CORNER : 1) - width;
  const strip = indexWidth * width;
  const isFolded = cards > 2 && strip * (cards - 1) > room;
  const step = isFolded ? Math.min(WIDEST_EDGE * width, (room - strip) / (cards - 2)) : strip;
  const offsets = Array.from({ length: cards }, (_, index) => index && strip + (index - 1) * step);
  const spread = offsets.at(-1) ?? 0;
  const size = { width: width + spread, height: width * HEIGHT_PER_WIDTH };
  const angle = (CORNER_TILTS[name] ?? 0) * steepestFit(size, cell);
  const shift = (SIDE_PULLS[name] ?? 0) * (cell.width - size.width);
  const spots = offsets.map((offset, index) => ({
    x: center.x + shift + (offset - spread / 2) * Math.cos(radians(angle)),
    y: center.y + (offset - spread / 2) * Math.sin(radians(angle)),
    width,
    angle,
    z: index + 1,
  }));
  return { spots, outline: { ...size, angle, shift }, isFolded };
}

/** How far a pile can be turned before it would touch the piles around it. */
function steepestFit({ width, height }: { width: number; height: number }, cell: Box): number {
  for (let angle = STEEPEST_CORNER; angle > 0; angle--) {
    const [cos, sin] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
    const isLowEnough = height * cos + width * sin <= cell.height * 1.03;
    if (isLowEnough && width * cos + height * sin <= cell.width * 1.08) return angle;
  }
  return 0;
}

/** Beside the board there is little height, so narrower strips of larger cards are easier to hit. */
export function handShape(width: number, cards: number, isBesideBoard: boolean): HandShape {
  const comfortable = Math.max(8, Math.floor(width / TOUCH_TARGET) - 1);
  if (isBesideBoard && cards > comfortable && cards <= 2 * Math.floor(width / NARROWEST_STRIP - 1))
    return { rows: 2, perRow: Math.ceil(cards / 2) };
  const rows = Math.min(3, Math.max(1, Math.ceil(cards / comfortable)));
  return { rows, perRow: Math.max(1, Math.ceil(cards / rows)) };
}

/** For a box whose height does not depend on the rows: as many as make the cards largest. */
export function largestHandShape(box: Box, cards: number): HandShape {
  const shapes = [1, 2, 3].map((rows) => ({ rows, perRow: Math.max(1, Math.ceil(cards / rows)) }));
  const cardWidth = (shape: HandShape) => handSpots(box, 1, shape)[0]?.width ?? 0;
  return shapes.reduce((best, shape) => (cardWidth(shape) > cardWidth(best) ? shape : best));
}

/** One row is fanned along a curve. Several lie straight, so that none hides another's ranks. */
export function handSpots(box: Box, cards: number, { rows, perRow }: HandShape): Spot[] {
  const isFanned = rows === 1;
  // The room that the curve takes, in widths of a card.
  const margin = isFanned ? 0.14 : 0;
  const width = Math.min(
    box.height / (HEIGHT_PER_WIDTH * (1 + VISIBLE_HEIGHT * (rows - 1)) + margin),
    box.width / (1 + VISIBLE_WIDTH * (perRow - 1) + margin),
  );
  const height = width * (HEIGHT_PER_WIDTH + margin);
  const rowStep = isFanned ? 0 : Math.min(height + 4, (box.height - height) / (rows - 1));
  const top = box.y + (box.height - height - rowStep * (rows - 1)) / 2;
  const step = Math.min(
    Math.max(width * 0.66, Math.min(width * (isFanned ? 0.9 : 1), TOUCH_TARGET + 8)),
    (box.width - width * (1 + margin)) / Math.max(1, (isFanned ? cards : perRow) - 1),
  );
  return Array.from({ length: cards }, (_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, cards - row * perRow);
    const fromMiddle = (index % perRow) - (inRow - 1) / 2;
    const bend = isFanned ? fromMiddle / Math.max(3, (inRow - 1) / 2) : 0;
    return {
      x: box.x + (box.width - width) / 2 + step * fromMiddle,
      y: top + rowStep * row,
      width,
      angle: bend * HAND_CURVE.angle,
      drop: bend ** 2 * HAND_CURVE.drop * width,
      z: HAND_LAYER + index,
    };
  });
}

/** The part of a card in hand that the next card and the next row leave uncovered. */
export function visiblePart(spots: Spot[], index: number): Box {
  const { x, y, width, drop = 0 } = spots[index] as Spot;
  const next = spots[index + 1];
  const nextRow = spots.find((spot) => spot.y > y);
  return {
    x,
    y: y + drop,
    width: next?.y === y ? Math.min(width, next.x - x) : width,
    height: Math.min(width * HEIGHT_PER_WIDTH, (nextRow?.y ?? Infinity) - y),
  };
}
