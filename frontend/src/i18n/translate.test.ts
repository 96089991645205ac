import { afterEach, expect, test, vi } from "vitest";
import { andList } from "./lists";
import { t, tn, tp } from "./translate";
import { withElements } from "./withElements";

afterEach(() => vi.stubGlobal("catalog", null));

const cards = (count: number) => tn("{count} card", "{count} cards", count);

/** Russian's rule, whose three forms depend on the last two digits. */
const plurals = Array.from({ length: 200 }, (_, n) => {
  if (n % 100 > 10 && n % 100 < 15) return 2;
  return n % 10 === 1 ? 0 : [2, 3, 4].includes(n % 10) ? 1 : 2;
});

test("with no catalog, the English is filled in", () => {
  expect(t("Nudge {name}", { name: "Sam" })).toBe("Nudge Sam");
  expect([0, 1, -1, 2].map(cards)).toEqual(["0 cards", "1 card", "−1 card", "2 cards"]);
});

test("a value that looks like a placeholder or a pattern is left as it is", () => {
  expect(t("{first}, {second}", { first: "{second}", second: "$&" })).toBe("{second}, $&");
});

test("a key is found by its context, and a missing one falls back to English", () => {
  vi.stubGlobal("catalog", { plurals, messages: { Play: "Jouer", "replay\u0004Play": "Lire" } });
  expect([t("Play"), tp("replay", "Play"), tp("replay", "Pause")]).toEqual([
    "Jouer",
    "Lire",
    "Pause",
  ]);
  expect(cards(21)).toBe("21 cards");
});

test("the plural form comes from the catalog, for large and negative counts too", () => {
  vi.stubGlobal("catalog", {
    plurals,
    messages: { "{count} card": ["{count} one", "{count} few", "{count} many"] },
  });
  expect([1, 3, 11, 1021, 1012, -2].map(cards)).toEqual([
    "1 one",
    "3 few",
    "11 many",
    "1021 one",
    "1012 many",
    "−2 few",
  ]);
});

test("lists use the catalog's patterns", () => {
  expect([[], ["A"], ["A", "B", "C"]].map(andList)).toEqual(["", "A", "A, B and C"]);
  vi.stubGlobal("catalog", {
    plurals,
    messages: {
      "{first}, {second}": "{first}、{second}",
      "{others} and {last}": "{others}と{last}",
    },
  });
  expect(andList(["A", "B", "C"])).toBe("A、BとC");
});

test("elements go where the translation puts their placeholders", () => {
  vi.stubGlobal("catalog", { plurals, messages: { "Unmute {name}": "{name} wieder anzeigen" } });
  const name = { type: "bdi" };
  expect(withElements(t("Unmute {name}"), { name })).toEqual(["", name, " wieder anzeigen"]);
});
