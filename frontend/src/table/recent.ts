import type { GameEvent, PileName, State } from "./types";

/** What the others have done since the viewer's last turn. A spectator gets the latest turn. */
export function recentEvents(state: State, history: GameEvent[]): GameEvent[] {
  const began = history.findLastIndex(
    (event, index) =>
      event.type === "end" &&
      (state.you === null ? index < history.length - 2 : event.seat === state.you),
  );
  return history.slice(began + 1).filter((event) => "seat" in event && event.seat !== state.you);
}

export function changedPiles(recent: GameEvent[]): Set<PileName> {
  return new Set(recent.flatMap((event) => ("to" in event ? [event.to] : [])));
}
