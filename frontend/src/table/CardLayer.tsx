import { mdiArrowAll, mdiCrown } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { CardFace } from "../cards/CardFace";
import { type Card, highToLow, pieceOf } from "../cards/cards";
import { Icon } from "../ui/Icon";
import { centeredIn, pileCardWidth, type Spot } from "./layout";
import { arrive, depart, faceDownAt, transform } from "./motion";
import { actionsOf, isSelected } from "./moves";
import { onPiles, type Placed } from "./placing";
import { dragging } from "./pressing";
import { confirmed, history } from "./store";
import { isYou, isYourTurn, type PileName, type State } from "./types";
import type { Boxes } from "./useBoxes";

const TRAVELING_LAYER = 200;
const DRAGGED_LAYER = 400;
const DEAL_GAP_MS = 40;
const DRAW_GAP_MS = 110;
/** Enough face-down cards to read as "a hand" or "several". */
const MOST_BACKS_SENT = 3;

interface Props {
  state: State;
  boxes: Boxes;
  hand: Placed[];
  changed: Set<PileName>;
  forced: Card[];
}

/** Every face-up card, in one keyed layer. It is only a picture: the buttons lie beneath it. */
export function CardLayer(props: Props) {
  const { state, boxes, hand } = props;
  useFaceDownFlights(boxes);
  const moved = state.events.flatMap((event) =>
    event.type === "play" ? [event.card] : event.type === "move" ? event.cards : [],
  );
  const cards = [...hand, ...onPiles(state, boxes)].map((placed, order) => {
    const { card, spot, on } = placed;
    const selected = isSelected(on ? { pile: on.pile } : { card });
    const lift =
      selected && dragging.value ? DRAGGED_LAYER : moved.includes(card) ? TRAVELING_LAYER : 0;
    return (
      <LaidCard
        key={`${state.round}:${pieceOf(card)}`}
        card={card}
        spot={{ ...spot, z: spot.z + lift }}
        looks={looks(state, placed, selected)}
        source={sourceOf(card, boxes)}
        delay={arrivalDelay(state, card, order)}
      >
        <Marks {...props} placed={placed} />
      </LaidCard>
    );
  });
  // Moving an element would cancel its transition, so the order never depends on the position.
  cards.sort((a, b) => highToLow(pieceOf(a.props.card), pieceOf(b.props.card)));
  return (
    <div class="card-layer" aria-hidden="true">
      {cards}
      <div key="ghosts" class="ghosts" />
    </div>
  );
}

function looks(state: State, { card, on }: Placed, selected: boolean): string {
  const covered = !!on && on.index < on.size - 1;
  const each = {
    card: true,
    "in-hand": !on,
    selected,
    dragged: selected && dragging.value,
    covered,
    buried: covered && on.index > 1,
    dimmed: on
      ? on.pile in state.collected
      : isYourTurn(state) && !actionsOf(state, { card }).length,
  };
  return Object.entries(each)
    .flatMap(([name, applies]) => (applies ? [name] : []))
    .join(" ");
}

function Marks({ state, changed, forced, placed: { card, on } }: Props & { placed: Placed }) {
  if (!on) return forced.includes(card) ? <span class="changed drawn" /> : null;
  const collector = state.collected[on.pile];
  if (on.index < on.size - 1) {
    const shows = on.index === 0 && on.size > 2 && collector === undefined;
    return shows ? <span class="between">+{on.size - 2}</span> : null;
  }
  return (
    <>
      {changed.has(on.pile) && <span class="changed" />}
      {collector !== undefined && (
        <span class="collector">
          <Icon path={mdiCrown} />
          <bdi>{isYou(state, collector) ? "You" : state.seats[collector]?.name}</bdi>
        </span>
      )}
      {actionsOf(state, { pile: on.pile }).length > 0 && (
        <span class="movable">
          <Icon path={mdiArrowAll} />
        </span>
      )}
    </>
  );
}

/** A seat's place at the table, or the stock for anyone who has none on show. */
function hidingPlace(boxes: Boxes, seat?: number): Spot | undefined {
  const [box, stock] = [boxes[`seat-${seat}`], boxes.stock];
  return box ? centeredIn(box, box.height / 2) : stock && centeredIn(stock, pileCardWidth(stock));
}

/** Where a card was before it turned face up, and where an undo would send it back. */
function sourceOf(card: Card, boxes: Boxes): Spot | undefined {
  const played = history.value.find((event) => event.type === "play" && event.card === card);
  return hidingPlace(boxes, played?.type === "play" ? played.seat : undefined);
}

/** Null if nothing has just happened, as after a reload. */
function arrivalDelay(state: State, card: Card, order: number): number | null {
  if (!state.events.length) return null;
  if (state.events[0]?.type === "deal") return order * DEAL_GAP_MS;
  const drawn = state.events.flatMap((event) => (event.type === "draw" ? event.cards : []));
  return Math.max(0, drawn.indexOf(card)) * DRAW_GAP_MS;
}

/** The other players' deals and draws. */
function useFaceDownFlights(boxes: Boxes): void {
  const state = confirmed.value;
  useLayoutEffect(() => {
    const stock = hidingPlace(boxes);
    const flights = (state?.events ?? []).flatMap((event) => {
      if (event.type === "draw") return [{ seat: event.seat, count: event.count }];
      return event.type === "deal"
        ? (state?.seats ?? []).map(({ cards }, seat) => ({ seat, count: cards }))
        : [];
    });
    for (const { seat, count } of flights.filter(
      (flight) => !state || !isYou(state, flight.seat),
    )) {
      const to = hidingPlace(boxes, seat);
      for (let sent = 0; stock && to && sent < Math.min(count, MOST_BACKS_SENT); sent++) {
        depart(faceDownAt(stock), to, sent * DRAW_GAP_MS);
      }
    }
  }, [state]);
}

interface LaidCardProps {
  card: Card;
  spot: Spot;
  looks: string;
  source: Spot | undefined;
  delay: number | null;
  children: ComponentChildren;
}

function LaidCard({ card, spot, looks, source, delay, children }: LaidCardProps) {
  const element = useRef<HTMLDivElement>(null);
  const face = useMemo(() => <CardFace card={card} />, [card]);
  const lastSource = useRef(source);
  lastSource.current = source;
  useLayoutEffect(() => {
    const node = element.current as HTMLElement;
    if (source && delay !== null) arrive(node, source, delay);
    return () => {
      const wasUndone = confirmed.value?.events[0]?.type === "undo";
      if (wasUndone && lastSource.current)
        depart(node.cloneNode(true) as HTMLElement, lastSource.current);
    };
  }, []);
  return (
    <div
      ref={element}
      class={looks}
      style={{ transform: transform(spot), zIndex: spot.z }}
      data-card={card}
    >
      {face}
      {children}
    </div>
  );
}
