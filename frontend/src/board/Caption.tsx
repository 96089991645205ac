import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t, tn } from "../i18n/translate";
import type { GameEvent, State } from "../protocol/types";
import { useSession } from "../session/context";
import { eventSentence } from "../text/events";
import { missedTurn, turnSummary } from "../text/turn";
import { useTimeout } from "../ui/useTimeout";
import {
  drewOnAnEmptyHand,
  forcedDraw,
  latestTurn,
  ownDrawnKing,
  recentEvents,
} from "./recentEvents";

const REMIND_AFTER_MS = 6000;
const NOTICE_MS = { least: 2000, perCharacter: 80 };

interface Props {
  state: State;
  /** Shown unless there is a notice: a chat message, say. */
  message?: ComponentChildren;
  /** Shown unless there is a notice or a message: buttons for a slow player, say. */
  prompt?: ComponentChildren;
}

/** The line over the hand. In order of priority: a notice, `message`, `prompt`, the last turn. */
export function Caption({ state, message, prompt }: Props) {
  const { notice, history, openOverlay } = useSession();
  const reminder = useEndTurnReminder(state);
  useNoticeExpiry();
  const text = notice.value || (!message && reminder);
  const news = missedTurn(state) || latestNews(state, history.value);
  return (
    <div class="caption">
      <p role="status">{text ? <span class="notice">{text}</span> : message}</p>
      {text || message
        ? null
        : prompt ||
          (news && (
            <button type="button" class="news" onClick={() => openOverlay("log")}>
              {news}
            </button>
          ))}
    </div>
  );
}

function latestNews(state: State, history: GameEvent[]): string {
  if (drewOnAnEmptyHand(state, history)) {
    return state.rules.scoring === "corners"
      ? t("Under Corners nobody goes out, so you drew a card. Play on.")
      : t("Nobody can go out until the stock is gone, so you drew a card. Play on.");
  }
  const [drawn, king] = [forcedDraw(state, history).length, ownDrawnKing(state, history)];
  if (king && !drawn) return eventSentence(state, king);
  return drawn
    ? tn(
        "You had no play, so you drew {count} card",
        "You had no play, so you drew {count} cards",
        drawn,
      )
    : turnSummary(state, latestTurn(recentEvents(state, history)));
}

/** Takes each notice away once there has been time to read it, since it hides the rest. A hint's stays. */
function useNoticeExpiry(): void {
  const { notice, hint } = useSession();
  const text = hint.value ? "" : notice.value;
  const clear = () => {
    if (text) notice.value = "";
  };
  useTimeout(clear, NOTICE_MS.least + NOTICE_MS.perCharacter * text.length, [text]);
}

/** Reminds an idle player who has nothing to play to end the turn. It is never ended for them. */
function useEndTurnReminder(state: State): string {
  const [idleAt, setIdleAt] = useState(-1);
  const onlyEnd = state.legal.length === 1 && state.legal[0]?.type === "end";
  useTimeout(() => onlyEnd && setIdleAt(state.version), REMIND_AFTER_MS, [state.version, onlyEnd]);
  return onlyEnd && idleAt === state.version ? t("You have nothing to play. End your turn.") : "";
}
