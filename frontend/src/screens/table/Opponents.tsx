import { mdiRobot, mdiSleep } from "@mdi/js";
import { cardCount } from "../../cards/names";
import { usePresence } from "../../features/presence/usePresence";
import { formatNumber } from "../../i18n/format";
import { tp } from "../../i18n/translate";
import { isShared } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { scoreUnit } from "../../text/scores";
import { Icon } from "../../ui/Icon";

/** The other seats in turn order: up the left of the board and down the right, if there is room. */
export function Opponents({ state }: { state: State }) {
  const seats = state.seats.map((_, number) => number);
  const order =
    state.you === null || isShared(state)
      ? seats
      : [...seats.slice(state.you + 1), ...seats.slice(0, state.you)];
  const half = Math.ceil(order.length / 2);
  return (
    <div class={order.length > 3 ? "opponents crowded" : "opponents"}>
      {[order.slice(0, half), order.slice(half)].map((group, side) => (
        <div key={side} class="flank">
          {group.map((number) => (
            <Opponent key={number} state={state} number={number} />
          ))}
        </div>
      ))}
    </div>
  );
}

function Opponent({ state, number }: { state: State; number: number }) {
  const { absenceLabel } = usePresence(state);
  const seat = state.seats[number];
  if (!seat) return null;
  const absence = absenceLabel(number);
  const scores = state.rules.scoring !== "single";
  return (
    <div
      class={`opponent${seat.out ? " out" : ""}${absence ? " away" : ""}`}
      data-box={`seat-${number}`}
      aria-current={state.turn === number}
    >
      {seat.out ? (
        <span class="held">{tp("dropped out of the match", "out")}</span>
      ) : (
        <span class="held" role="img" aria-label={cardCount(seat.cards)}>
          {seat.cards}
        </span>
      )}
      <bdi class="name">{seat.name}</bdi>
      {(scores || absence) && (
        <span class="detail">
          {absence && <Icon path={seat.stand_in ? mdiRobot : mdiSleep} />}
          {scores && formatNumber(seat.standing)}{" "}
          <span class="unit">
            {absence
              ? `${scores ? "· " : ""}${absence}`
              : scoreUnit(seat.standing, state.scoring.unit)}
          </span>
        </span>
      )}
    </div>
  );
}
