import { afterEach, expect, test, vi } from "vitest";
import { cardAsIndefiniteObject, cardAsObject, cardAsSubject, cardName } from "./names";

afterEach(() => vi.stubGlobal("catalog", null));

test("cards and jokers have their English names", () => {
  expect(["TH", "QS", "X1", "X2=AD"].map((card) => cardName(card, "suit"))).toEqual([
    "10 of hearts",
    "queen of spades",
    "joker",
    "joker as ace of diamonds",
  ]);
  expect(cardAsObject("X1=6H", "color")).toBe("the joker as red 6");
});

test("a phrase is looked up whole, by its role", () => {
  const messages = {
    "card\u0004black jack": "schwarzer Bube",
    "card, subject\u0004the black jack": "der schwarze Bube",
    "card, object\u0004the black jack": "den schwarzen Buben",
    "card, indefinite object\u0004a black jack": "einen schwarzen Buben",
  };
  vi.stubGlobal("catalog", { plurals: [], messages });
  expect([
    cardName("JS", "color"),
    cardAsSubject("JS", "color"),
    cardAsObject("JC", "color"),
    cardAsIndefiniteObject("JC"),
  ]).toEqual(Object.values(messages));
});
