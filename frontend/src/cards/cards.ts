/** Rank then suit, as the server writes it: "TH" is the ten of hearts, "X1=TH" a joker as it. */
export type Card = string;

const RANKS = "A23456789TJQKX";
const SUIT_ORDER = "SCHD";

/** The card without what it stands for: "X1" for "X1=TH". */
export const physicalCard = (card: Card) => card.slice(0, 2);
export const isJoker = (card: Card) => card.startsWith("X");
export const isUnnamedJoker = (card: Card) => isJoker(card) && card === physicalCard(card);
export const rankOf = (card: Card) => card.charAt(card.length - 2);
export const suitOf = (card: Card) => card.charAt(card.length - 1);
export const isRed = (card: Card) => "HD".includes(suitOf(card));

/** Jokers and kings first, the way runs are built. */
export function highToLow(a: Card, b: Card): number {
  const byRank = RANKS.indexOf(rankOf(b)) - RANKS.indexOf(rankOf(a));
  const bySuit = SUIT_ORDER.indexOf(suitOf(a)) - SUIT_ORDER.indexOf(suitOf(b));
  return byRank || bySuit || (a < b ? -1 : 1);
}

export const DECK: Card[] = [..."SHDC"].flatMap((suit) =>
  [...RANKS.slice(0, -1)].map((rank) => rank + suit),
);

/** Whether `card` can go on `top`. Only for prediction and sorting: the server decides plays. */
export function fits(card: Card, top: Card, inSuit = false): boolean {
  if (isUnnamedJoker(top) || RANKS.indexOf(rankOf(card)) + 1 !== RANKS.indexOf(rankOf(top)))
    return false;
  return inSuit ? suitOf(card) === suitOf(top) : isRed(card) !== isRed(top);
}

/** Sorts a hand so that cards that could be played one after another are side by side. */
export function intoRuns(hand: Card[], inSuit = false): Card[] {
  const runs: Card[][] = [];
  for (const card of sortedByRank(hand)) {
    const run = runs.find((each) => fits(card, each.at(-1) as Card, inSuit));
    if (run) run.push(card);
    else runs.push([card]);
  }
  return runs.flat();
}

export const sortedByRank = (cards: Card[]) => [...cards].sort(highToLow);
