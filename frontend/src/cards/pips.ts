/** Where a full-size card has its pips. */

import { mdiCardsClub, mdiCardsDiamond, mdiCardsHeart, mdiCardsSpade } from "@mdi/js";

/** Each is drawn in a square of 24. */
export const SUIT_PATHS: Record<string, string> = {
  S: mdiCardsSpade,
  H: mdiCardsHeart,
  D: `${mdiCardsDiamond}Z`,
  C: mdiCardsClub,
};

/** For each rank, the heights of the pairs of pips and of the single ones, from −1 to 1. */
const ROWS: Record<string, [number[], number[]]> = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  T: [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
};

/** Each pip's column and row, from −1 to 1. */
export function pipPlaces(rank: string): [number, number][] {
  const [pairs, singles] = ROWS[rank] ?? [[], [0]];
  return [
    ...pairs.flatMap((row): [number, number][] => [
      [-1, row],
      [1, row],
    ]),
    ...singles.map((row): [number, number] => [0, row]),
  ];
}
