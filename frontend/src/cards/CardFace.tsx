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
import {
  type Card,
  fullName,
  isJoker,
  isRed,
  isUnnamedJoker,
  rankLabel,
  rankOf,
  suitOf,
} from "./cards";

const PIPS: Record<string, string> = {
  S: mdiCardsSpade,
  H: mdiCardsHeart,
  D: `${mdiCardsDiamond}Z`,
  C: mdiCardsClub,
};
const EMBLEMS: Record<string, string> = { K: mdiCrown, Q: mdiChessQueen, J: mdiShieldHalfFull };

/** The left half says everything, since it is all that shows in a hand or under a pile. */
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
        JOKER
      </text>
      <path class="star" d={mdiStar} transform="translate(46 84) scale(2.1)" />
    </svg>
  );
}

/** Cards that are only looked at, overlapping like a hand. */
export function CardRow({ cards }: { cards: Card[] }) {
  return (
    <span class="card-row" role="img" aria-label={cards.map(fullName).join(", ")}>
      {cards.map((card) => (
        <CardFace key={card} card={card} />
      ))}
    </span>
  );
}
