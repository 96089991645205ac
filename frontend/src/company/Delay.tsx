/** What the others can do about someone who holds up the game. */

import { useMemo } from "preact/hooks";
import { connection, openOverlay } from "../table/store";
import type { State } from "../table/types";
import { nameOf } from "../table/words";
import { company, isAway, serverNow, useSecondsSince } from "./company";

const NUDGE_AFTER_SECONDS = 15;

interface Holdup {
  seat: number;
  away: boolean;
}

export const nudge = (seat: number) => connection.send({ type: "nudge", seat });
export const askAboutStandIn = (seat: number) => openOverlay({ standIn: seat });

/** Whether the seat's owner has been away, or has stalled, for long enough to let Smart play. */
export const mayStandIn = (state: State, seat: number) =>
  state.seats[seat]?.kind === "human" &&
  !state.yours.includes(seat) &&
  !!company.value?.overdue.includes(seat);

export function useDelay(state: State): Holdup | null {
  const others =
    state.you === null ? [] : state.waiting_for.filter((seat) => !state.yours.includes(seat));
  const seat = others.find((each) => isAway(state, each)) ?? others[0];
  const waited = useSecondsSince(
    useMemo(() => (seat === undefined ? undefined : serverNow()), [seat, state.version]),
  );
  if (seat === undefined) return null;
  const away = isAway(state, seat);
  return away || mayStandIn(state, seat) || waited >= NUDGE_AFTER_SECONDS ? { seat, away } : null;
}

export function Delay({ state, seat, away }: Holdup & { state: State }) {
  return (
    <div class="delay">
      {away ? (
        <span>{nameOf(state, seat)} is away</span>
      ) : (
        <button type="button" class="button" onClick={() => nudge(seat)}>
          Nudge {nameOf(state, seat)}
        </button>
      )}
      {mayStandIn(state, seat) && (
        <button type="button" class="button" onClick={() => askAboutStandIn(seat)}>
          Let Smart play
        </button>
      )}
    </div>
  );
}
