import { useEffect, useState } from "preact/hooks";
import { notice, openOverlay } from "./store";
import type { State } from "./types";

const IDLE_MS = 6000;

/** One line over the hand: a reason or a hint if there is one, and otherwise the latest news. */
export function Caption({ state, news }: { state: State; news: string }) {
  const prompt = useIdlePrompt(state);
  const text = notice.value || prompt;
  return (
    <div class="caption">
      <p role="status">{text && <span class="notice">{text}</span>}</p>
      {!text && news && (
        <button type="button" class="news" onClick={() => openOverlay("log")}>
          {news}
        </button>
      )}
    </div>
  );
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
