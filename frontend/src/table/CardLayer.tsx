import { mdiArrowAll, mdiCrown } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CardFace } from "../cards/CardFace";
import { type Card, fullName, highToLow, pieceOf } from "../cards/cards";
import { Icon } from "../ui/Icon";
import {
  centeredIn,
  type HandShape,
  handSpots,
  pileCardWidth,
  pileSpots,
  type Spot,
} from "./layout";
import { actionsOf, tapCard } from "./moves";
import { selection } from "./store";
import { isYourTurn, PILE_NAMES, type PileName, pileOf, type State } from "./types";
import type { Boxes } from "./useBoxes";

/** A card is drawn at this width and scaled, so that every change is one transform. */
const DRAWN_WIDTH = 100;
const TRAVELING_LAYER = 200;
const TRAVEL_MS = 380;
const DEAL_GAP_MS = 35;

interface Placed {
  card: Card;
  spot: Spot;
  selected: boolean;
  covered?: boolean;
  buried?: boolean;
  dimmed?: boolean;
  onTap?: () => void;
  marks?: ComponentChildren;
}

interface Props {
  state: State;
  boxes: Boxes;
  shape: HandShape;
  changed: Set<PileName>;
  forced: Card[];
}

/** Every face-up card, in one keyed layer. A card keeps its element wherever it goes. */
export function CardLayer(props: Props) {
  const { state, boxes } = props;
  const moved = state.events.flatMap((event) =>
    event.type === "play" ? [event.card] : event.type === "move" ? event.cards : [],
  );
  // Moving an element would cancel its transition, so the order never depends on the position.
  const placed = [...inHand(props), ...onPiles(props)].sort((a, b) =>
    highToLow(pieceOf(a.card), pieceOf(b.card)),
  );
  return (
    <div class="card-layer">
      {placed.map((each, index) => (
        <LaidCard
          key={`${state.round}:${pieceOf(each.card)}`}
          {...each}
          raised={moved.includes(each.card)}
          from={origin(state, boxes)}
          delay={state.events[0]?.type === "deal" ? index * DEAL_GAP_MS : 0}
        />
      ))}
    </div>
  );
}

function inHand({ state, boxes, shape, forced }: Props): Placed[] {
  const cards = state.hand.toSorted(highToLow);
  const spots = boxes.hand ? handSpots(boxes.hand, cards, shape) : [];
  const selected = selection.value;
  return spots.map((spot, index) => {
    const card = cards[index] as Card;
    return {
      card,
      spot,
      selected: !!selected && "card" in selected && selected.card === card,
      dimmed: isYourTurn(state) && !actionsOf(state, { card }).length,
      onTap: () => tapCard(state, card),
      marks: forced.includes(card) && <span class="changed drawn" />,
    };
  });
}

function onPiles({ state, boxes, changed }: Props): Placed[] {
  const selected = selection.value;
  return PILE_NAMES.flatMap((pile) => {
    const cell = boxes[pile];
    const cards = pileOf(state, pile);
    const canMove = actionsOf(state, { pile }).length > 0;
    const collector = state.collected[pile];
    return (cell ? pileSpots(cell, cards) : []).map((spot, index) => {
      const isTop = index === cards.length - 1;
      return {
        card: cards[index] as Card,
        spot,
        selected: !!selected && "pile" in selected && selected.pile === pile,
        covered: !isTop,
        buried: index > 1 && !isTop,
        dimmed: collector !== undefined,
        marks: (
          <>
            {index === 0 && cards.length > 2 && collector === undefined && (
              <span class="between">+{cards.length - 2}</span>
            )}
            {isTop && changed.has(pile) && <span class="changed" />}
            {isTop && collector !== undefined && (
              <span class="collector">
                <Icon path={mdiCrown} />
                <bdi>{collector === state.you ? "You" : state.seats[collector]?.name}</bdi>
              </span>
            )}
            {isTop && canMove && (
              <span class="movable">
                <Icon path={mdiArrowAll} />
              </span>
            )}
          </>
        ),
      };
    });
  });
}

/** Where a card that has just turned face up came from. Nowhere, after a reload or an undo. */
function origin(state: State, boxes: Boxes): Spot | null {
  const [event] = state.events;
  if (!event || event.type === "undo") return null;
  const seat = event.type === "play" && boxes[`seat-${event.seat}`];
  if (seat) return centeredIn(seat, seat.height / 2);
  return boxes.stock ? centeredIn(boxes.stock, pileCardWidth(boxes.stock)) : null;
}

const transform = ({ x, y, width }: Spot) =>
  `translate(${x}px, ${y}px) scale(${width / DRAWN_WIDTH})`;

function LaidCard(props: Placed & { raised: boolean; from: Spot | null; delay: number }) {
  const { card, spot, onTap, from, delay } = props;
  const element = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!from || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    element.current?.animate(
      [{ transform: transform(from), opacity: 0 }, { opacity: 1, offset: 0.2 }, {}],
      {
        duration: TRAVEL_MS,
        delay,
        easing: "ease-out",
        fill: "backwards",
      },
    );
  }, []);
  const looks = (["selected", "covered", "buried", "dimmed"] as const).filter(
    (look) => props[look],
  );
  return (
    <button
      ref={element}
      type="button"
      class={["card", ...looks].join(" ")}
      style={{ transform: transform(spot), zIndex: spot.z + (props.raised ? TRAVELING_LAYER : 0) }}
      data-card={card}
      inert={!onTap}
      aria-label={fullName(card)}
      aria-pressed={props.selected}
      onClick={onTap}
    >
      <CardFace card={card} />
      {props.marks}
    </button>
  );
}
