import { useRef } from "preact/hooks";
import { Board } from "../../board/Board";
import { CardLayer } from "../../board/CardLayer";
import { changedPiles, latestTurn, recentEvents } from "../../board/recentEvents";
import { TurnClock } from "../../board/TurnClock";
import { useBoxes } from "../../board/useBoxes";
import { t } from "../../i18n/translate";
import { isRoundOver, winnersOf } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { namesOf } from "../../text/players";
import { howItEnded, resultHeadline } from "../../text/results";
import { turnLabel, turnSummary } from "../../text/turn";
import { Confetti } from "../../ui/Confetti";
import { Winners } from "../table/Winners";
import { Scoreboard } from "./Scoreboard";

/** The board, whose turn it is, and the scores. It draws no hand, even at a round's end. */
export function Game({ state }: { state: State }) {
  const root = useRef<HTMLElement>(null);
  const boxes = useBoxes(root);
  const recent = recentEvents(state, useSession().history.value);
  const isOver = isRoundOver(state);
  return (
    <main class={isOver ? "tv game over" : "tv game"} ref={root} data-version={state.version}>
      <div class="piles" inert>
        <Board state={state} boxes={boxes} />
      </div>
      {boxes.stock && (
        <CardLayer
          state={state}
          boxes={boxes}
          hand={[]}
          changed={changedPiles(recent)}
          forced={[]}
        />
      )}
      {isOver && <Result state={state} />}
      <div class="side">
        <header>
          <h1>{turnLabel(state)}</h1>
        </header>
        <div class="latest">
          <p>{!isOver && turnSummary(state, latestTurn(recent))}</p>
          {state.deadline && state.turn !== null && <TurnClock deadline={state.deadline} />}
        </div>
        <Scoreboard state={state} />
        {!state.scoring.one_round && (
          <p class="goal">
            {t("Round {round}", { round: state.round })} · {state.scoring.goal}
          </p>
        )}
      </div>
    </main>
  );
}

function Result({ state }: { state: State }) {
  const awaited = state.phase === "scored" ? state.waiting_for : [];
  return (
    <div class="result" role="status">
      <Winners state={state} />
      <h2>{resultHeadline(state)}</h2>
      <p>{howItEnded(state)}</p>
      {awaited.length > 0 && (
        <p class="awaited">
          {t("Waiting for {names}…", { names: namesOf(state, awaited, "object") })}
        </p>
      )}
      {state.phase === "finished" && winnersOf(state).length > 0 && <Confetti />}
    </div>
  );
}
