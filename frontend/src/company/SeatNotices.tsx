/** What happened to a player's seat without them, and what they can do about it. */

import { signal } from "@preact/signals";
import type { SeatFrame } from "../protocol/generated";
import { connection } from "../table/store";
import { isShared, type State } from "../table/types";
import { count, list, nameOf } from "../table/words";
import { company, isAway } from "./company";

const leftBehindDismissed = signal(false);

export function SeatNotices({ state }: { state: State }) {
  return (
    <>
      <LostSeats state={state} />
      <StandIn state={state} />
      <LeftBehind state={state} />
    </>
  );
}

function LostSeats({ state }: { state: State }) {
  const lost = company.value?.lost ?? [];
  if (!lost.length) return null;
  const names = list(lost.map((seat) => nameOf(state, seat)));
  return (
    <div class="alert">
      <p>Another browser was let in as {names}. Was that meant?</p>
      <button type="button" class="button" onClick={() => connection.send({ type: "reclaim" })}>
        Take the seat back
      </button>
      <button type="button" class="button" onClick={() => connection.send({ type: "disclaim" })}>
        That’s fine
      </button>
    </div>
  );
}

function StandIn({ state }: { state: State }) {
  const number = state.yours.find((each) => state.seats[each]?.stand_in);
  const seat = state.seats[number ?? -1];
  if (number === undefined || !seat) return null;
  const whom = isShared(state) ? nameOf(state, number) : "you";
  const turns = count(seat.stand_in_turns, "turn");
  const played =
    state.phase === "finished"
      ? "It finished the game."
      : seat.stand_in_turns > 0 && `It has played ${turns}.`;
  return (
    <div class="alert">
      <p>
        {whySmartPlays(state, seat, whom)} {played}
      </p>
    </div>
  );
}

function whySmartPlays(state: State, seat: SeatFrame, whom: string): string {
  const by = nameOf(state, seat.stand_in_by);
  if (seat.promised) {
    return `${by} let another browser in as ${whom}, from the next deal. Until then Smart plays.`;
  }
  if (seat.stand_in_by !== null) return `${by} let Smart play for ${whom}.`;
  return seat.missed_turns > 1
    ? `The clock ran out twice, so Smart took over for ${whom}.`
    : `An admin let Smart play for ${whom}.`;
}

/** A shared device that has lost its cookie may have answered with only one of its names. */
function LeftBehind({ state }: { state: State }) {
  const seat = company.value?.left_behind.find((each) => isAway(state, each));
  if (seat === undefined || leftBehindDismissed.value) return null;
  const name = nameOf(state, seat);
  const asked = company.value?.own_request;
  const dismiss = () => {
    leftBehindDismissed.value = true;
  };
  return (
    <div class="alert">
      {asked?.seat === seat && !asked.declined ? (
        <p>Waiting for someone at the table to let {name} in…</p>
      ) : (
        <>
          <p>Is {name} playing on this device too?</p>
          <button
            type="button"
            class="button"
            onClick={() => connection.send({ type: "ask", seat })}
          >
            Yes
          </button>
          <button type="button" class="button" onClick={dismiss}>
            No
          </button>
        </>
      )}
    </div>
  );
}
