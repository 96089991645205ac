import {
  mdiCardsClub,
  mdiCardsDiamond,
  mdiCardsHeart,
  mdiCardsSpade,
  mdiChessQueen,
  mdiCrown,
  mdiShieldHalfFull,
  mdiStar,
} from "@mdi/js";
import { tp } from "../i18n/translate";
import { type Card, isJoker, isRed, isUnnamedJoker, rankOf, suitOf } from "./cards";
import { rankLabel } from "./names";

const PIPS: Record<string, string> = {
  S: mdiCardsSpade,
  H: mdiCardsHeart,
  D: `${mdiCardsDiamond}Z`,
  C: mdiCardsClub,
};
const EMBLEMS: Record<string, string> = { K: mdiCrown, Q: mdiChessQueen, J: mdiShieldHalfFull };

/** Draws a card. Rank and suit are in the left half, which is all that shows of a covered card. */
export function CardFace({ card }: { card: Card }) {
  if (isUnnamedJoker(card)) return <JokerFace />;
  const pip = PIPS[suitOf(card)];
  const label = rankLabel(card);
  const wild = isJoker(card);
  return (
    <svg
      class={`face ${isRed(card) ? "red" : "black"}${wild ? " wild" : ""}`}
      viewBox="0 0 100 140"
      aria-hidden="true"
    >
      <text x="25" y="45" class={label.length > 1 ? "wide" : undefined}>
        {label}
      </text>
      <path d={pip} transform="translate(8 51) scale(1.42)" />
      <path d={pip} transform="translate(64 8) scale(1.2)" />
      <path
        class={wild ? "star" : "large"}
        d={wild ? mdiStar : (EMBLEMS[rankOf(card)] ?? pip)}
        transform="translate(46 84) scale(2.1)"
      />
    </svg>
  );
}

function JokerFace() {
  return (
    <svg class="face wild" viewBox="0 0 100 140" aria-hidden="true">
      <path class="star" d={mdiStar} transform="translate(3 4) scale(1.8)" />
      <text class="word" transform="translate(35 90) rotate(-90)">
        {tp("card face", "JOKER")}
      </text>
      <path class="star" d={mdiStar} transform="translate(46 84) scale(2.1)" />
    </svg>
  );
}
