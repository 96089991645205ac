/** Rank then suit, as the server writes it: "TH" is the ten of hearts. */
export type Card = string;

const RANKS = "A23456789TJQK";
const SUIT_ORDER = "SCHD";
const RANK_WORDS: Record<string, string> = { A: "ace", J: "jack", Q: "queen", K: "king" };
const SUIT_WORDS: Record<string, string> = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

export const rankOf = (card: Card) => card.charAt(0);
export const suitOf = (card: Card) => card.charAt(1);
export const isRed = (card: Card) => "HD".includes(suitOf(card));
export const rankLabel = (card: Card) => rankOf(card).replace("T", "10");

const rankWord = (card: Card) => RANK_WORDS[rankOf(card)] ?? rankLabel(card);

export const colorName = (card: Card) => `${isRed(card) ? "red" : "black"} ${rankWord(card)}`;
export const fullName = (card: Card) => `${rankWord(card)} of ${SUIT_WORDS[suitOf(card)]}`;

/** Kings first, the way runs are built. */
export function highToLow(a: Card, b: Card): number {
  const byRank = RANKS.indexOf(rankOf(b)) - RANKS.indexOf(rankOf(a));
  return byRank || SUIT_ORDER.indexOf(suitOf(a)) - SUIT_ORDER.indexOf(suitOf(b));
}
