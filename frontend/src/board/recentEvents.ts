import type { Card } from "../cards/cards";
import type { GameEvent, PileName, State } from "../protocol/types";

const isAction = (event: GameEvent) => ["play", "move", "end"].includes(event.type);

/** What the others have done since the viewer's last turn, or the latest turn if they take none. */
export function recentEvents(state: State, history: GameEvent[]): GameEvent[] {
  const lastAction = history.findLastIndex(isAction);
  const began = history.findLastIndex(
    (event, index) =>
      event.type === "end" &&
      (state.seats[state.you ?? -1]?.cards ? event.seat === state.you : index < lastAction),
  );
  return history.slice(began + 1).filter((event) => "seat" in event && event.seat !== state.you);
}

/** The last turn among `events` in which something was done. */
export function latestTurn(events: GameEvent[]): GameEvent[] {
  const actions = events.filter(
    (event) => isAction(event) || (event.type === "draw" && event.forced),
  );
  return actions.slice(actions.slice(0, -1).findLastIndex((event) => event.type === "end") + 1);
}

export function changedPiles(recent: GameEvent[]): Set<PileName> {
  return new Set(recent.flatMap((event) => ("to" in event ? [event.to] : [])));
}

/** The cards that the viewer was made to draw as this turn began. */
export function forcedDraw(state: State, history: GameEvent[]): Card[] {
  const last = history.at(-1);
  const wasForced = last?.type === "draw" && last.forced && last.seat === state.you;
  // The server lists a hand in the order it was drawn.
  return wasForced ? state.hand.slice(-last.count) : [];
}

/** A king that the viewer drew, and that went to a corner, if nobody has played since. */
export function ownDrawnKing(state: State, history: GameEvent[]): GameEvent | undefined {
  const since = history.findLastIndex((event) => event.type === "play" || event.type === "move");
  const kings = history.slice(since + 1).filter((event) => event.type === "king");
  const king = kings.findLast((event) => event.seat === state.you);
  const later = king ? history.slice(history.indexOf(king)) : [];
  return later.filter(isAction).length < 2 ? king : undefined;
}

/** Whether the viewer has just played their last card, and drawn another instead of going out. */
export function drewOnAnEmptyHand(state: State, history: GameEvent[]): boolean {
  const [before, last] = history.filter((event) => event.type !== "king").slice(-2);
  return before?.type === "play" && last?.type === "draw" && last.seat === state.you;
}
