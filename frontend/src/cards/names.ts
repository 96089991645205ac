/**
 * What cards are called. A phrase is translated whole, since its words agree in gender and case.
 */

import { settings } from "../device/settings";
import { tn, tp, translateComputedKey } from "../i18n/translate";
import { type Card, isJoker, isRed, isUnnamedJoker, rankOf, suitOf } from "./cards";

const RANK_WORDS: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_WORDS: Record<string, string> = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/** Whether a card is named by color, as "red 6", or by suit, as "6 of hearts". */
export type CardNaming = "color" | "suit";

function englishName(card: Card, naming: CardNaming): string {
  const rank = RANK_WORDS[rankOf(card)] ?? rankOf(card);
  if (naming === "suit") return `${rank} of ${SUIT_WORDS[suitOf(card)]}`;
  return `${isRed(card) ? "red" : "black"} ${rank}`;
}

const bareName = (card: Card, naming: CardNaming) =>
  translateComputedKey("card", englishName(card, naming));

/** "red 6", as a label. */
export function cardName(card: Card, naming: CardNaming): string {
  if (isUnnamedJoker(card)) return tp("card", "joker");
  const name = bareName(card, naming);
  return isJoker(card) ? tp("card", "joker as {card}", { card: name }) : name;
}

/** "the red 6", as the subject of a sentence. It is a card in hand, so a joker has no name yet. */
export function cardAsSubject(card: Card, naming: CardNaming): string {
  if (isJoker(card)) return tp("card, subject", "the joker");
  return translateComputedKey("card, subject", `the ${englishName(card, naming)}`);
}

/** "the red 6", as the object of a sentence. */
export function cardAsObject(card: Card, naming: CardNaming): string {
  if (isUnnamedJoker(card)) return tp("card, object", "the joker");
  if (isJoker(card))
    return tp("card, object", "the joker as {card}", { card: bareName(card, naming) });
  return translateComputedKey("card, object", `the ${englishName(card, naming)}`);
}

/** "a red 6", as the object of a sentence. */
export function cardAsIndefiniteObject(card: Card): string {
  if (isUnnamedJoker(card)) return tp("card, indefinite object", "a joker");
  if (isJoker(card))
    return tp("card, indefinite object", "a joker as {card}", { card: bareName(card, "color") });
  return translateComputedKey("card, indefinite object", `a ${englishName(card, "color")}`);
}

/** The letter or number in a card's corner. */
export function rankLabel(card: Card): string {
  const rank = rankOf(card);
  if (rank === "T") return "10";
  if (settings.value.englishLetters) return rank;
  if (rank === "A") return tp("card letter", "A");
  if (rank === "J") return tp("card letter", "J");
  if (rank === "Q") return tp("card letter", "Q");
  if (rank === "K") return tp("card letter", "K");
  return rank;
}

export const cardCount = (count: number) => tn("{count} card", "{count} cards", count);
