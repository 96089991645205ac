import { mdiCrown, mdiMenu } from "@mdi/js";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { Board } from "./Board";
import { CardLayer } from "./CardLayer";
import { Dock } from "./Dock";
import { JokerChoice } from "./JokerChoice";
import { handShape } from "./layout";
import { Menu } from "./Menu";
import { jokerChoices } from "./moves";
import { Opponents } from "./Opponents";
import { changedPiles, forcedOnYou, latestTurn, recentEvents } from "./recent";
import { Score } from "./Score";
import { history, notice } from "./store";
import { isYourTurn, type State } from "./types";
import { useBoxes } from "./useBoxes";
import { count, tellTurn } from "./words";

/** Time to see the last card land before the score covers it. */
const LAST_CARD_MS = 900;

export function Table({ state }: { state: State }) {
  const root = useRef<HTMLElement>(null);
  const boxes = useBoxes(root);
  const shape = handShape(boxes.hand?.width ?? 0, useFullestHandThisTurn(state));
  const recent = recentEvents(state, history.value);
  const forced = forcedOnYou(state, history.value);
  const news = forced.length
    ? `You had no play, so you drew ${count(forced.length, "card")}`
    : tellTurn(state, latestTurn(recent));
  const [menuOpen, setMenuOpen] = useState(false);
  const [scoreOpen, setScoreOpen] = useScoreOpen(state);
  return (
    <main class="table" ref={root} data-version={state.version}>
      <header class="bar">
        <a class="brand" href="/">
          <Icon path={mdiCrown} /> <h1>Kings Corner</h1>
        </a>
        <button type="button" class="subtitle" onClick={() => setMenuOpen(true)}>
          {state.rules.scoring !== "single" &&
            `${state.scoring.one_round ? state.scoring.title : `Round ${state.round}`} · `}
          {state.rules_name}
        </button>
        <button type="button" class="menu" aria-label="Menu" onClick={() => setMenuOpen(true)}>
          <Icon path={mdiMenu} />
        </button>
      </header>
      <Opponents state={state} />
      <Board state={state} boxes={boxes} />
      <Caption text={notice.value} news={news} />
      <CardLayer
        state={state}
        boxes={boxes}
        shape={shape}
        changed={changedPiles(recent)}
        forced={forced}
      />
      <Dock state={state} rows={shape.rows} onShowScore={() => setScoreOpen(true)} />
      {menuOpen && <Menu state={state} onClose={() => setMenuOpen(false)} />}
      {jokerChoices.value && isYourTurn(state) && (
        <JokerChoice state={state} plays={jokerChoices.value} />
      )}
      {scoreOpen && <Score state={state} onClose={() => setScoreOpen(false)} />}
    </main>
  );
}

function Caption({ text, news }: { text: string; news: string }) {
  return (
    <p class="caption" aria-live="polite">
      {text ? <span class="notice">{text}</span> : news && <span class="news">{news}</span>}
    </p>
  );
}

/** The hand keeps its rows through a turn, so that the board does not shift under a finger. */
function useFullestHandThisTurn(state: State): number {
  const fullest = useRef(0);
  fullest.current = Math.max(state.hand.length, isYourTurn(state) ? fullest.current : 0);
  return fullest.current;
}

function useScoreOpen(state: State) {
  const [open, setOpen] = useState(state.phase !== "playing");
  useEffect(() => {
    if (state.phase === "playing") return;
    const timer = setTimeout(() => setOpen(true), LAST_CARD_MS);
    return () => {
      clearTimeout(timer);
      setOpen(false);
    };
  }, [state.phase, state.round]);
  // A rematch is worth showing even to someone who had put the score away.
  useEffect(() => {
    if (state.next_table) setOpen(true);
  }, [state.next_table]);
  return [open && state.phase !== "playing", setOpen] as const;
}
