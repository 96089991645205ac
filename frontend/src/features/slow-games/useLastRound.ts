import { useEffect, useState } from "preact/hooks";
import type { GameEvent, State } from "../../protocol/types";

/** The events of the round before this one, which no frame has. Empty until they have come. */
export function useLastRound(state: State, code: string, isWanted: boolean): GameEvent[] {
  const [loaded, setLoaded] = useState({ round: 0, events: [] as GameEvent[] });
  const round = state.round - 1;
  useEffect(() => {
    if (!isWanted) return;
    fetch(`/api/tables/${code}/rounds/${round}`)
      .then((response) => response.json())
      .then(({ events = [] }) => setLoaded({ round, events }))
      // The score and its link to the replay are there without them.
      .catch(() => {});
  }, [round, isWanted]);
  return loaded.round === round ? loaded.events : [];
}
