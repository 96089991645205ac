import { useEffect, useState } from "preact/hooks";
import { Bubble } from "../company/Chat";
import { justSaid } from "../company/chat";
import { Delay, useDelay } from "../company/Delay";
import { notice, openOverlay } from "./store";
import { isYou, type State } from "./types";
import { nameOf } from "./words";

const IDLE_MS = 6000;

/** One line over the hand: a reason or a hint, then talk, then a delay, and otherwise the news. */
export function Caption({ state, news }: { state: State; news: string }) {
  const prompt = useIdlePrompt(state);
  const text = notice.value || prompt;
  const said = justSaid.value;
  const delay = useDelay(state);
  return (
    <div class="caption">
      <p role="status">
        {text ? <span class="notice">{text}</span> : said && <Bubble state={state} line={said} />}
      </p>
      {text || said ? null : delay ? (
        <Delay state={state} {...delay} />
      ) : (
        (missedTurn(state) || news) && (
          <button type="button" class="news" onClick={() => openOverlay("log")}>
            {missedTurn(state) || news}
          </button>
        )
      )}
    </div>
  );
}

function missedTurn(state: State): string {
  const own = state.yours.find(
    (seat) => state.seats[seat]?.missed_turns && !state.seats[seat].stand_in,
  );
  if (own === undefined) return "";
  const whose = isYou(state, own) ? "Your" : `${nameOf(state, own)}’s`;
  return `${whose} time ran out, so Smart took the turn`;
}

/** End turn is never pressed for the player, but one who is left with nothing to play is told so. */
function useIdlePrompt(state: State): string {
  const [idleAt, setIdleAt] = useState(-1);
  const onlyEnd = state.legal.length === 1 && state.legal[0]?.type === "end";
  useEffect(() => {
    const timer = setTimeout(() => onlyEnd && setIdleAt(state.version), IDLE_MS);
    return () => clearTimeout(timer);
  }, [state.version, onlyEnd]);
  return onlyEnd && idleAt === state.version ? "You have nothing to play. End your turn." : "";
}
