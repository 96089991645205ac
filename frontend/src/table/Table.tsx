import { useEffect, useRef, useState } from "preact/hooks";
import { type Card, highToLow, intoRuns } from "../cards/cards";
import { Solved, Task } from "../puzzles/Puzzle";
import { Bar } from "./Bar";
import { Board } from "./Board";
import { Caption } from "./Caption";
import { CardLayer } from "./CardLayer";
import { Dock } from "./Dock";
import { Hand } from "./Hand";
import { useKeyboard } from "./keyboard";
import { Coach, isOver, LessonEnd } from "./Lesson";
import { handShape, handSpots } from "./layout";
import { OpenHands } from "./OpenHands";
import { Opponents } from "./Opponents";
import { Overlays } from "./Overlays";
import { page } from "./page";
import { changedPiles, forcedOnYou, latestTurn, recentEvents } from "./recent";
import { Score } from "./Score";
import { settings } from "./settings";
import { history } from "./store";
import { isYourTurn, type State } from "./types";
import { useBoxes } from "./useBoxes";
import { count, tellTurn } from "./words";

/** Time to see the last card land before the ending covers it. */
const LAST_CARD_MS = 900;

export function Table({ state }: { state: State }) {
  const { lesson, puzzle } = page;
  const root = useRef<HTMLElement>(null);
  const boxes = useBoxes(root);

  const shape = handShape(boxes.hand?.width ?? 0, useFullestHandThisTurn(state));
  const sorted = settings.value.sortIntoRuns
    ? intoRuns(state.hand)
    : state.hand.toSorted(highToLow);
  const spots = boxes.hand ? handSpots(boxes.hand, sorted, shape) : [];
  const hand = spots.map((spot, index) => ({ card: sorted[index] as Card, spot }));

  const recent = recentEvents(state, history.value);
  const forced = forcedOnYou(state, history.value);
  const news = forced.length
    ? `You had no play, so you drew ${count(forced.length, "card")}`
    : tellTurn(state, latestTurn(recent));

  const [endingOpen, setEndingOpen] = useEnding(state);
  useKeyboard(endingOpen);
  const closeEnding = () => setEndingOpen(false);
  return (
    <main class={state.open_hands ? "table open" : "table"} ref={root} data-version={state.version}>
      <Bar state={state} />
      {lesson ? (
        <Coach lesson={lesson} state={state} />
      ) : puzzle ? (
        <Task puzzle={puzzle} state={state} />
      ) : (
        !state.open_hands && <Opponents state={state} />
      )}
      <Board state={state} boxes={boxes} />
      <Caption state={state} news={news} />
      {boxes.stock && (
        <CardLayer
          state={state}
          boxes={boxes}
          hand={hand}
          changed={changedPiles(recent)}
          forced={forced}
        />
      )}
      <Dock state={state} rows={shape.rows} onShowEnding={() => setEndingOpen(true)}>
        {state.open_hands ? (
          <OpenHands state={state} />
        ) : (
          <Hand state={state} cards={hand} box={boxes.hand} />
        )}
      </Dock>
      {endingOpen &&
        (lesson ? (
          <LessonEnd lesson={lesson} onClose={closeEnding} />
        ) : puzzle ? (
          <Solved puzzle={puzzle} onClose={closeEnding} />
        ) : (
          <Score state={state} onClose={closeEnding} />
        ))}
      <Overlays state={state} />
      <div hidden>
        <span id="can-be-played">Can be played.</span>
        <span id="can-move">Can be moved.</span>
        <span id="play-here">You can play here.</span>
      </div>
    </main>
  );
}

/** The hand keeps its rows through a turn, so that the board does not shift under a finger. */
function useFullestHandThisTurn(state: State): number {
  const fullest = useRef(0);
  fullest.current = Math.max(state.hand.length, isYourTurn(state) ? fullest.current : 0);
  return fullest.current;
}

/** Whether the score, or the end of a lesson, is on show. */
function useEnding(state: State) {
  const over = isOver(state);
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
