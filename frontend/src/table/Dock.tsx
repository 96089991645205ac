import { mdiLightbulbOutline, mdiUndo } from "@mdi/js";
import { Icon } from "../ui/Icon";
import { askForHint, endTurn, endTurnResting, undo } from "./moves";
import { hint } from "./store";
import { isYourTurn, type State } from "./types";
import { count, turnLabel } from "./words";

interface Props {
  state: State;
  rows: number;
  onShowScore: () => void;
}

/** The player's end of the table: whose turn it is, room for the hand, and the buttons. */
export function Dock({ state, rows, onShowScore }: Props) {
  const seat = state.you === null ? undefined : state.seats[state.you];
  const plays = !!seat && !(seat.out && !seat.cards);
  return (
    <div class={isYourTurn(state) ? "dock your-turn" : "dock"} data-rows={plays ? rows : 0}>
      <p class="banner" role="status">
        <strong>{turnLabel(state)}</strong>
        {seat && state.rules.scoring !== "single" && (
          <span>You have {count(seat.standing, state.scoring.unit)}</span>
        )}
      </p>
      <div class="hand" data-box="hand">
        {!seat && "You are watching. The players’ hands stay hidden."}
        {seat && !plays && "You have dropped out of the match, and are watching."}
        {plays && !seat.cards && state.turn !== null && "You have run out of cards."}
      </div>
      {plays && <Helpers state={state} />}
      {state.phase !== "playing" ? (
        <button type="button" class="button primary main" onClick={onShowScore}>
          Show the score
        </button>
      ) : (
        plays && <EndTurn state={state} />
      )}
    </div>
  );
}

function Helpers({ state }: { state: State }) {
  return (
    <div class="helpers">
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
          onClick={() => askForHint(state)}
        >
          <Icon path={mdiLightbulbOutline} /> Hint
        </button>
      )}
    </div>
  );
}

function EndTurn({ state }: { state: State }) {
  const allowed = state.legal.some((action) => action.type === "end");
  const prompted = hint.value?.type === "end" || (allowed && state.legal.length === 1);
  return (
    <button
      type="button"
      class={prompted ? "button primary main prompted" : "button primary main"}
      aria-disabled={!allowed || endTurnResting.value}
      onClick={() => endTurn(state)}
    >
      {state.stock && state.rules.draw === "end" && !state.cannot_end
        ? "End turn and draw"
        : "End turn"}
      {state.cannot_end && <small>{state.cannot_end}</small>}
    </button>
  );
}
