import { mdiRobot, mdiSleep } from "@mdi/js";
import { whereabouts } from "../company/company";
import { Icon } from "../ui/Icon";
import { isShared, type State } from "./types";
import { count, plural, number as written } from "./words";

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
  const seat = state.seats[number];
  if (!seat) return null;
  const absence = whereabouts(state, number);
  const scores = state.rules.scoring !== "single";
  return (
    <div
      class={`opponent${seat.out ? " out" : ""}${absence ? " away" : ""}`}
      data-box={`seat-${number}`}
      aria-current={state.turn === number}
    >
      {seat.out ? (
        <span class="held">out</span>
      ) : (
        <span class="held" role="img" aria-label={count(seat.cards, "card")}>
          {seat.cards}
        </span>
      )}
      <bdi class="name">{seat.name}</bdi>
      {(scores || absence) && (
        <span class="detail">
          {absence && <Icon path={seat.stand_in ? mdiRobot : mdiSleep} />}
          {scores && written(seat.standing)}{" "}
          <span class="unit">
            {absence
              ? `${scores ? "· " : ""}${absence}`
              : plural(seat.standing, state.scoring.unit)}
          </span>
        </span>
      )}
    </div>
  );
}
