/** What a player of a slow game has missed, and when to show it. */

import { idleSeconds } from "../../device/activity";
import type { TablePage } from "../../protocol/pages";
import { isYourTurn, turnBeganFor } from "../../protocol/selectors";
import type { GameEvent, State } from "../../protocol/types";
import type { Session } from "../../session/session";

/** Someone who has touched the page since has watched the plays as they were made. */
const AWAY_AFTER_SECONDS = 60;

interface Recap {
  /** Whether the round before the current one has been scored since. */
  hasScore: boolean;
  /** Of that round, up to its end. */
  earlier: GameEvent[];
  /** Of the current round. */
  events: GameEvent[];
}

/** Everything after the last turn that the viewer played. One that Smart played does not count. */
export function sinceLastTurn(
  state: State,
  history: GameEvent[],
  lastRound: GameEvent[] = [],
): Recap {
  const seat = state.seats[state.you ?? -1];
  // A stand-in's turns begin with the second missed one.
  const notPlayed = Math.min(seat?.missed_turns ?? 0, 1) + (seat?.stand_in_turns ?? 0);
  const both = [...lastRound, ...history];
  const ownEnds = both.flatMap((event, index) =>
    (event.type === "end" && event.seat === state.you) ||
    (event.type === "round_over" && event.went_out === state.you)
      ? [index]
      : [],
  );
  const start = (ownEnds.at(-1 - notPlayed) ?? -1) + 1;
  const isPlay = (event: GameEvent) => "seat" in event;
  const events = both.slice(Math.max(start, lastRound.length)).filter(isPlay);
  const lastTurnEnd = events.findLastIndex((event) => event.type === "end");
  return {
    hasScore: start <= lastRound.length && state.round > 1,
    earlier: lastRound.slice(start).filter(isPlay),
    events: isYourTurn(state) ? events.slice(0, lastTurnEnd + 1) : events,
  };
}

export function openRecapWhenDue(session: Session, page: TablePage): void {
  let knownVersion = page.seenVersion;
  session.onFrame((frame) => {
    if (frame.type !== "state" || !frame.days || frame.version <= knownVersion) return;
    knownVersion = frame.version;
    // A deal takes the last round's score off the screen, perhaps before it was read.
    const isDeal = frame.events[0]?.type === "deal";
    const isArrival = frame.history !== undefined && !frame.events.length;
    const wasAway = isArrival || (turnBeganFor(frame) && idleSeconds() > AWAY_AFTER_SECONDS);
    if (frame.phase === "waiting" || frame.you === null || !(isDeal || wasAway)) return;
    const { hasScore, events } = sinceLastTurn(frame, session.history.value);
    const hasNews = hasScore || events.some((event) => event.type !== "draw");
    if (hasNews && !session.overlay.value) session.openOverlay("recap");
  });
}
