import { expect, test } from "vitest";
import type { PileName, State } from "../protocol/types";
import { obviousPlace } from "./selection";

/** North, East and the northeast corner have cards. */
const canGoTo = (places: PileName[]) =>
  ({
    piles: { N: ["8S"], E: ["8C"], NE: ["KS"] },
    legal: places.map((to) => ({ type: "play", card: "7H", to })),
  }) as unknown as State;

test.each<[string, PileName[], PileName | undefined]>([
  ["nowhere", [], undefined],
  ["one pile", ["N"], "N"],
  ["a pile, before an empty side", ["S", "N"], "N"],
  ["either of two piles", ["N", "E"], undefined],
  ["any empty side", ["S", "W"], "S"],
  ["any empty corner, before an empty side", ["S", "SE", "NW"], "SE"],
  ["a pile or an empty corner, as a joker can", ["NE", "SE"], undefined],
])("a card that can go to %s", (_, places, expected) => {
  expect(obviousPlace(canGoTo(places), "7H")).toBe(expected);
});
