import { mdiLightbulbOutline, mdiSort, mdiUndo } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { Icon } from "../ui/Icon";
import { Clock } from "./Clock";
import { isOver } from "./Lesson";
import { sit } from "./match";
import { askForHint, endTurn, endTurnResting, undo } from "./moves";
import { isPractice, page } from "./page";
import { settings, toggle } from "./settings";
import { connection, hint, notice } from "./store";
import { isShared, isYourTurn, type State } from "./types";
import { count, turnLabel } from "./words";

const SORT_NOTICE_MS = 2000;

interface Props {
  state: State;
  rows: number;
  onShowEnding: () => void;
  children: ComponentChildren;
}

/** The player's end of the table: whose turn it is, the hand, and the buttons. */
export function Dock({ state, rows, onShowEnding, children }: Props) {
  const seat = state.seats[state.you ?? -1];
  const plays = !!seat && !(seat.out && !seat.cards);
  return (
    <div class={isYourTurn(state) ? "dock your-turn" : "dock"} data-rows={plays ? rows : 0}>
      <p class="banner">
        <strong>{turnLabel(state)}</strong>
        {state.deadline && state.turn !== null && <Clock deadline={state.deadline} />}
        {seat && !isShared(state) && state.rules.scoring !== "single" && (
          <span>You have {count(seat.standing, state.scoring.unit)}</span>
        )}
      </p>
      {children}
      {isOver(state) ? (
        <button type="button" class="button primary main" onClick={onShowEnding}>
          {isPractice ? "Go on" : "Show the score"}
        </button>
      ) : page.puzzle ? (
        <button
          type="button"
          class="button main"
          aria-disabled={!state.can_undo}
          onClick={() => connection.reconnect()}
        >
          Start again
        </button>
      ) : seat?.stand_in ? (
        <button type="button" class="button primary main" onClick={sit}>
          Take my seat back
        </button>
      ) : (
        plays && <EndTurn state={state} />
      )}
      <div class="helpers">{plays && !page.lesson && <Helpers state={state} />}</div>
    </div>
  );
}

function Helpers({ state }: { state: State }) {
  function sort() {
    toggle("sortIntoRuns");
    const message = settings.value.sortIntoRuns ? "Sorted into runs." : "Sorted by rank.";
    notice.value = message;
    setTimeout(() => {
      if (notice.value === message) notice.value = "";
    }, SORT_NOTICE_MS);
  }
  return (
    <>
      {state.undo !== "off" && (
        <button type="button" class="button" aria-disabled={!state.can_undo} onClick={undo}>
          <Icon path={mdiUndo} /> Undo
        </button>
      )}
      {state.hints && (
        <button
          type="button"
          class="button"
          aria-disabled={!isYourTurn(state)}
          onClick={askForHint}
        >
          <Icon path={mdiLightbulbOutline} /> Hint
        </button>
      )}
      <button type="button" class="button" onClick={sort}>
        <Icon path={mdiSort} /> Sort
      </button>
    </>
  );
}

function EndTurn({ state }: { state: State }) {
  const allowed = state.legal.some((action) => action.type === "end");
  const prompted = hint.value?.type === "end" || (allowed && state.legal.length === 1);
  const draws = state.stock > 0 && state.rules.draw === "end" && !state.cannot_end;
  return (
    <button
      type="button"
      class={prompted ? "button primary main prompted" : "button primary main"}
      aria-disabled={!allowed || endTurnResting.value}
      onClick={() => endTurn()}
    >
      {draws ? "End turn and draw" : "End turn"}
      {state.cannot_end && <small>{state.cannot_end}</small>}
    </button>
  );
}
