import { commaList } from "../i18n/lists";
import { CardFace } from "./CardFace";
import type { Card } from "./cards";
import { faceStyle, INDEX_WIDTH } from "./faceStyle";
import { cardName } from "./names";

interface Props {
  cards: Card[];
  widthPx?: number;
  /** Those to pick out for the eye. */
  marked?: Card[];
}

/** A row of overlapping cards that cannot be pressed. CSS sizes them, to about `widthPx`. */
export function CardRow({ cards, widthPx, marked }: Props) {
  const style = faceStyle(widthPx);
  return (
    <span
      class="card-row"
      style={{ "--index": INDEX_WIDTH[style] }}
      role="img"
      aria-label={commaList(cards.map((card) => cardName(card, "suit")))}
    >
      {cards.map((card) => (
        <CardFace key={card} card={card} style={style} isMarked={marked?.includes(card)} />
      ))}
    </span>
  );
}
