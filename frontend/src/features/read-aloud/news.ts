/** What to say of the events since the voice last spoke. Play is often faster than speech. */

import { isAlone, isYou } from "../../protocol/selectors";
import type { GameEvent, State } from "../../protocol/types";
import { eventSentence } from "../../text/events";
import { turnLabel, turnSummary } from "../../text/turn";

/** The latest thing that was done, and whose turn it is now if that has changed. */
export function news(state: State, events: GameEvent[]): string {
  const ending = events.find((event) => event.type === "round_over");
  if (ending) return eventSentence(state, ending);
  const isNewTurn = events.some((event) => event.type === "end" || event.type === "deal");
  return `${latestDeed(state, events)} ${isNewTurn ? whoseTurn(state) : ""}`.trim();
}

export const whoseTurn = (state: State) => (state.turn === null ? "" : `${turnLabel(state)}.`);

const isLaying = (event: GameEvent) => event.type === "play" || event.type === "move";

function latestDeed(state: State, events: GameEvent[]): string {
  const last =
    events.findLast((event) => isLaying(event) || event.type === "undo") ??
    events.findLast((event) => event.type === "king") ??
    events.findLast((event) => event.type === "draw" || (event.type === "end" && event.passed));
  if (!last || !("seat" in last)) return "";
  // The other players may be in the same room, so they must not hear what was drawn.
  if (last.type === "draw" && !isAlone(state)) return eventSentence(state, { ...last, cards: [] });
  const sinceUndo = events.slice(events.findLastIndex((event) => event.type === "undo") + 1);
  const laid = sinceUndo.filter((event) => isLaying(event) && event.seat === last.seat);
  return laid.length > 1 && !isYou(state, last.seat)
    ? `${turnSummary(state, laid)}.`
    : eventSentence(state, last);
}
