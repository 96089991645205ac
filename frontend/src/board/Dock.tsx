import type { ComponentChildren } from "preact";
import { isShared, isYourTurn } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { yourScore } from "../text/scores";
import { turnLabel } from "../text/turn";
import { Avatar } from "../ui/Avatar";
import { EndTurnButton } from "./EndTurnButton";
import { TurnClock } from "./TurnClock";

interface Props {
  state: State;
  rows: number;
  /** Takes the place of End turn. */
  mainButton: ComponentChildren;
  tools: ComponentChildren;
  children: ComponentChildren;
}

/** The player's end of the table: whose turn it is, the hand, and the buttons. */
export function Dock({ state, rows, mainButton, tools, children }: Props) {
  const seat = state.seats[state.you ?? -1];
  const plays = !!seat && !(seat.out && !seat.cards);
  return (
    <div class={isYourTurn(state) ? "dock your-turn" : "dock"} data-rows={plays ? rows : 0}>
      {seat?.face && (
        <span class="own-seat">
          <Avatar face={seat.face} />
        </span>
      )}
      <p class="banner">
        <strong>{turnLabel(state)}</strong>
        {state.deadline && state.turn !== null && <TurnClock deadline={state.deadline} />}
        {seat && !isShared(state) && state.rules.scoring !== "single" && (
          <span>{yourScore(seat.standing, state.scoring.unit)}</span>
        )}
      </p>
      {children}
      {mainButton || (plays && <EndTurnButton state={state} />)}
      <div class="helpers">{plays && tools}</div>
    </div>
  );
}
