import { mdiArrowAll, mdiCrown } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { CardFace } from "../cards/CardFace";
import { type Card, highToLow, physicalCard } from "../cards/cards";
import { type FaceStyle, faceStyle } from "../cards/faceStyle";
import { cardCount } from "../cards/names";
import { settings } from "../device/settings";
import { t } from "../i18n/translate";
import { isYou, isYourTurn } from "../protocol/selectors";
import type { GameEvent, PileName, State } from "../protocol/types";
import { useSession } from "../session/context";
import { actionsFor } from "../session/selection";
import { Icon } from "../ui/Icon";
import { animateIn, animateOut, createCardBack, transformFor } from "./animation";
import { useHeadStart } from "./headStart";
import { centeredIn, pileCardWidth, type Spot } from "./layout";
import { type PlacedCard, placePileCards } from "./placedCards";
import { dragging } from "./pointer";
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
  hand: PlacedCard[];
  changed: Set<PileName>;
  forced: Card[];
  /** Cards on the piles that carry their place in this list, from 1. */
  numbered?: Card[];
  /** Cards in a large hand keep the small card's face, whose rank takes up more of it. */
  isHandLarge?: boolean;
}

/** Draws every face-up card in one keyed layer. It takes no input: the buttons lie beneath it. */
export function CardLayer(props: Props) {
  const { history, isSelected } = useSession();
  const { state, boxes, hand } = props;
  useFaceDownFlights(boxes);
  useHeadStart(boxes);
  const moved = state.events.flatMap((event) =>
    "card" in event ? [event.card] : event.type === "move" ? event.cards : [],
  );
  const cards = [...hand, ...placePileCards(state, boxes)].map((placed, order) => {
    const { card, spot, on } = placed;
    const selected = isSelected(on ? { pile: on.pile } : { card });
    const lift = isDragged(placed) ? DRAGGED_LAYER : moved.includes(card) ? TRAVELING_LAYER : 0;
    const number = (props.numbered ?? []).lastIndexOf(card) + 1;
    return (
      <AnimatedCard
        key={`${state.round}:${physicalCard(card)}`}
        card={card}
        spot={{ ...spot, z: spot.z + lift }}
        style={faceStyle(props.isHandLarge && !on ? 0 : spot.width)}
        classes={cardClasses(state, placed, selected)}
        source={sourceOf(card, boxes, history.value)}
        delay={arrivalDelay(state, card, order)}
      >
        <Badges {...props} placed={placed} />
        {number > 0 && <span class="order">{number}</span>}
      </AnimatedCard>
    );
  });
  // Keep one order in the DOM wherever the cards lie. Moving an element cancels its transition.
  cards.sort((a, b) => highToLow(physicalCard(a.props.card), physicalCard(b.props.card)));
  return (
    <div class="card-layer" aria-hidden="true" translate={false}>
      {cards}
      <div key="ghosts" class="ghosts" />
    </div>
  );
}

const isDragged = ({ card, on }: PlacedCard) => dragging.value === (on?.pile ?? card);

function cardClasses(state: State, placed: PlacedCard, selected: boolean): string {
  const { card, on } = placed;
  const covered = !!on && on.index < on.size - 1;
  const each = {
    card: true,
    "in-hand": !on,
    selected,
    dragged: isDragged(placed),
    edge: covered && on.isFolded && on.index > 0,
    dimmed: on
      ? on.pile in state.collected
      : settings.value.dimming && isYourTurn(state) && !actionsFor(state, { card }).length,
  };
  return Object.entries(each)
    .flatMap(([name, applies]) => (applies ? [name] : []))
    .join(" ");
}

function Badges({ state, changed, forced, placed: { card, on } }: Props & { placed: PlacedCard }) {
  if (!on) return forced.includes(card) ? <span class="changed drawn" /> : null;
  const collector = state.collected[on.pile];
  if (on.index < on.size - 1) return null;
  return (
    <>
      {on.isFolded && collector === undefined && (
        <span class="pile-size">{cardCount(on.size)}</span>
      )}
      {changed.has(on.pile) && <span class="changed" />}
      {collector !== undefined && (
        <span class="collector">
          <Icon path={mdiCrown} />
          <bdi>{isYou(state, collector) ? t("You") : state.seats[collector]?.name}</bdi>
        </span>
      )}
      {actionsFor(state, { pile: on.pile }).length > 0 && (
        <span class="movable">
          <Icon path={mdiArrowAll} />
        </span>
      )}
    </>
  );
}

/** Where a seat's face-down cards are: its box, or the stock if the seat has no box on screen. */
function faceDownSpot(boxes: Boxes, seat?: number): Spot | undefined {
  const [box, stock] = [boxes[`seat-${seat}`], boxes.stock];
  return box ? centeredIn(box, box.height / 2) : stock && centeredIn(stock, pileCardWidth(stock));
}

/** Where a card was before it turned face up, and where an undo would send it back. */
function sourceOf(card: Card, boxes: Boxes, history: GameEvent[]): Spot | undefined {
  const played = history.find((event) => event.type === "play" && event.card === card);
  return faceDownSpot(boxes, played?.type === "play" ? played.seat : undefined);
}

/** Milliseconds before a new card flies in. Null for no animation, as after a reload. */
function arrivalDelay(state: State, card: Card, order: number): number | null {
  if (!state.events.length) return null;
  if (state.events[0]?.type === "deal") return order * DEAL_GAP_MS;
  const drawn = state.events.flatMap((event) => (event.type === "draw" ? event.cards : []));
  return Math.max(0, drawn.indexOf(card)) * DRAW_GAP_MS;
}

/** Animates card backs from the stock to the other players, for their deals and draws. */
function useFaceDownFlights(boxes: Boxes): void {
  const { confirmed } = useSession();
  const state = confirmed.value;
  useLayoutEffect(() => {
    const stock = faceDownSpot(boxes);
    const flights = (state?.events ?? []).flatMap((event) => {
      if (event.type === "draw") return [{ seat: event.seat, count: event.count }];
      return event.type === "deal"
        ? (state?.seats ?? []).map(({ cards }, seat) => ({ seat, count: cards }))
        : [];
    });
    for (const { seat, count } of flights.filter(
      (flight) => !state || !isYou(state, flight.seat),
    )) {
      const to = faceDownSpot(boxes, seat);
      for (let sent = 0; stock && to && sent < Math.min(count, MOST_BACKS_SENT); sent++) {
        animateOut(createCardBack(stock), to, sent * DRAW_GAP_MS);
      }
    }
  }, [state]);
}

interface AnimatedCardProps {
  card: Card;
  spot: Spot;
  style: FaceStyle;
  classes: string;
  source: Spot | undefined;
  delay: number | null;
  children: ComponentChildren;
}

function AnimatedCard({ card, spot, style, classes, source, delay, children }: AnimatedCardProps) {
  const { confirmed } = useSession();
  const element = useRef<HTMLDivElement>(null);
  const face = useMemo(() => <CardFace card={card} style={style} />, [card, style]);
  const lastSource = useRef(source);
  lastSource.current = source;
  useLayoutEffect(() => {
    const node = element.current as HTMLElement;
    if (source && delay !== null) animateIn(node, source, delay);
    return () => {
      const wasUndone = confirmed.value?.events[0]?.type === "undo";
      if (wasUndone && lastSource.current)
        animateOut(node.cloneNode(true) as HTMLElement, lastSource.current);
    };
  }, []);
  return (
    <div
      ref={element}
      class={classes}
      style={{ transform: transformFor(spot), zIndex: spot.z }}
      data-card={card}
    >
      {face}
      {children}
    </div>
  );
}
