/** What the others can do about someone who holds up the game. */

import { useMemo } from "preact/hooks";
import { connection } from "../table/store";
import type { State } from "../table/types";
import { nameOf } from "../table/words";
import { isAway, serverNow, useSecondsSince } from "./company";

const NUDGE_AFTER_SECONDS = 15;
/** The server has the same figure. */
const PATIENCE_SECONDS = 120;

interface Holdup {
  seat: number;
  away: boolean;
  overdue: boolean;
}

export const nudge = (seat: number) => connection.send({ type: "nudge", seat });
export const standIn = (seat: number) => connection.send({ type: "stand_in", seat });

export function useDelay(state: State): Holdup | null {
  const others =
    state.you === null ? [] : state.waiting_for.filter((seat) => !state.yours.includes(seat));
  const seat = others.find((each) => isAway(state, each)) ?? others[0];
  const waited = useSecondsSince(
    useMemo(() => (seat === undefined ? undefined : serverNow()), [seat, state.version]),
  );
  if (seat === undefined) return null;
  const away = isAway(state, seat);
  return away || waited >= NUDGE_AFTER_SECONDS
    ? { seat, away, overdue: waited >= PATIENCE_SECONDS }
    : null;
}

export function Delay({ state, seat, away, overdue }: Holdup & { state: State }) {
  return (
    <div class="delay">
      {away ? (
        <span>{nameOf(state, seat)} is away</span>
      ) : (
        <button type="button" class="button" onClick={() => nudge(seat)}>
          Nudge {nameOf(state, seat)}
        </button>
      )}
      {(away || overdue) && (
        <button type="button" class="button" onClick={() => standIn(seat)}>
          Let Smart play
        </button>
      )}
    </div>
  );
}
