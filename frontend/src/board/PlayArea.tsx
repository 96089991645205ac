import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Card } from "../cards/cards";
import { t } from "../i18n/translate";
import { isYourTurn } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { useSession } from "../session/context";
import { Button } from "../ui/Button";
import { Board } from "./Board";
import { CardLayer } from "./CardLayer";
import { Dock } from "./Dock";
import { Hand } from "./Hand";
import { forgetOwnOrder, orderedHand } from "./handOrder";
import { useKeyboard } from "./keyboard";
import { handShape, handSpots, largestHandShape } from "./layout";
import { OpenHands } from "./OpenHands";
import { changedPiles, forcedDraw, recentEvents } from "./recentEvents";
import { useBoxes } from "./useBoxes";

/** Time to see the last card land before the ending covers it. */
export const LAST_CARD_MS = 900;

/** The parts that a screen puts around the board. */
interface Props {
  state: State;
  /** Above the board: the top bar, then the opponents or the instructions. */
  header: ComponentChildren;
  caption: ComponentChildren;
  /** Takes the place of End turn until the ending. */
  mainButton?: ComponentChildren;
  /** Beside the main button. */
  tools?: ComponentChildren;
  forSpectator?: ComponentChildren;
  emptyStockLabel?: string;
  /** See `styles/large-hand.css`. */
  isHandLarge?: boolean;
  ending: {
    isReached: boolean;
    /** The label of the button that opens the dialog again. */
    buttonLabel: string;
    dialog: (close: () => void) => ComponentChildren;
  };
  overlays: ComponentChildren;
}

/** The board, the hand and their input, for any screen on which a person plays. */
export function PlayArea({ state, ending, ...parts }: Props) {
  const { history } = useSession();
  const root = useRef<HTMLElement>(null);
  const boxes = useBoxes(root);

  const isBesideBoard = !!boxes.hand && !!boxes.E && boxes.hand.x > boxes.E.x;
  const fullest = useFullestHandThisTurn(state);
  const shape =
    parts.isHandLarge && boxes.hand
      ? largestHandShape(boxes.hand, fullest)
      : handShape(boxes.hand?.width ?? 0, fullest, isBesideBoard);
  const sorted = orderedHand(state);
  const spots = boxes.hand ? handSpots(boxes.hand, sorted.length, shape) : [];
  const hand = spots.map((spot, index) => ({ card: sorted[index] as Card, spot }));

  // Offline, every game has the same address and starts at the same round.
  useEffect(() => {
    if (state.events[0]?.type === "deal") forgetOwnOrder(state);
  }, [state.events[0]?.type]);

  const [endingOpen, setEndingOpen] = useEndingDialog(state, ending.isReached);
  useKeyboard(endingOpen);
  const mainButton = ending.isReached ? (
    <Button class="primary main" onClick={() => setEndingOpen(true)}>
      {ending.buttonLabel}
    </Button>
  ) : (
    parts.mainButton
  );
  return (
    <main
      class={state.open_hands ? "table open" : parts.isHandLarge ? "table large-hand" : "table"}
      ref={root}
      data-version={state.version}
    >
      {parts.header}
      <Board state={state} boxes={boxes} emptyStockLabel={parts.emptyStockLabel} />
      {parts.caption}
      {boxes.stock && (
        <CardLayer
          state={state}
          boxes={boxes}
          hand={hand}
          isHandLarge={parts.isHandLarge}
          changed={changedPiles(recentEvents(state, history.value))}
          forced={forcedDraw(state, history.value)}
        />
      )}
      <Dock state={state} rows={shape.rows} mainButton={mainButton} tools={parts.tools}>
        {state.open_hands ? (
          <OpenHands state={state} />
        ) : (
          <Hand state={state} cards={hand} box={boxes.hand} forSpectator={parts.forSpectator} />
        )}
      </Dock>
      {endingOpen && ending.dialog(() => setEndingOpen(false))}
      {parts.overlays}
      <div hidden>
        <span id="can-be-played">{t("Can be played.")}</span>
        <span id="can-move">{t("Can be moved.")}</span>
        <span id="play-here">{t("You can play here.")}</span>
      </div>
    </main>
  );
}

/** The most cards held in this turn. Rows are kept for them, so that the board does not shift. */
function useFullestHandThisTurn(state: State): number {
  const fullest = useRef(0);
  fullest.current = Math.max(state.hand.length, isYourTurn(state) ? fullest.current : 0);
  return fullest.current;
}

/** Whether the dialog that ends a round, a lesson or a puzzle is open, and its setter. */
function useEndingDialog(state: State, over: boolean) {
  const [open, setOpen] = useState(over);
  useEffect(() => {
    if (!over) return;
    const timer = setTimeout(() => setOpen(true), LAST_CARD_MS);
    return () => {
      clearTimeout(timer);
      setOpen(false);
    };
  }, [over, state.round]);
  // A rematch is worth showing even to someone who had put the score away.
  useEffect(() => {
    if (state.next_table) setOpen(true);
  }, [state.next_table]);
  return [open && over, setOpen] as const;
}
