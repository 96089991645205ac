import { useEffect, useState } from "preact/hooks";
import type { State } from "../../protocol/types";

/** So that the second tap of a double one on End turn does not land on the link. */
const OFFER_AFTER_MS = 700;

/**
 * Where to go while a slow game waits for someone else: the code of the most urgent game on the
 * viewer's turn, or "" if there is none. Null until that is known, and at any other time.
 */
export function useNextGame(state: State, code: string): string | null {
  const [next, setNext] = useState<string | null>(null);
  const isDone =
    !!state.days &&
    state.you !== null &&
    state.waiting_for.some((seat) => !state.yours.includes(seat));
  useEffect(() => {
    if (!isDone) return;
    const timer = setTimeout(() => findNext(code).then(setNext, () => setNext("")), OFFER_AFTER_MS);
    return () => {
      clearTimeout(timer);
      setNext(null);
    };
  }, [isDone]);
  return isDone ? next : null;
}

async function findNext(current: string): Promise<string> {
  const response = await fetch("/api/tables?only=waiting");
  const { tables }: { tables: { code: string }[] } = await response.json();
  return tables.find(({ code }) => code !== current)?.code ?? "";
}
