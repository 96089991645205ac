import { commaList } from "../i18n/lists";
import { CardFace } from "./CardFace";
import type { Card } from "./cards";
import { cardName } from "./names";

/** A row of overlapping cards that cannot be pressed. */
export function CardRow({ cards }: { cards: Card[] }) {
  return (
    <span
      class="card-row"
      role="img"
      aria-label={commaList(cards.map((card) => cardName(card, "suit")))}
    >
      {cards.map((card) => (
        <CardFace key={card} card={card} />
      ))}
    </span>
  );
}
