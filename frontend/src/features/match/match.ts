import { effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { TablePage } from "../../protocol/pages";
import { isAlone } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import type { Session } from "../../session/session";
import { nonceFor, recordNonceAccepted } from "../fairness/dealRecords";
import { followProgress } from "../progress/progress";
import { becomeGuest } from "./guest";

const DEAL_AT_ONCE = "#deal";

export type Match = ReturnType<typeof createMatch>;

/**
 * What only a live table has: its page's data, and the commands to sit, deal, leave and rematch.
 */
export function createMatch(session: Session, page: TablePage) {
  const { state, notice, send, reconnect } = session;
  /** True while a table opened by "Play the computer" or "New deal" waits for its cards. */
  const dealingAtOnce = signal(location.hash === DEAL_AT_ONCE);

  const nonce = () => nonceFor(page.code, page.commitment);

  const sit = () => send({ type: "sit", nonce: nonce() });
  const sitAs = (name: string, face: string) => send({ type: "sit", nonce: nonce(), name, face });

  async function deal(): Promise<void> {
    const answer = await send({ type: "start", nonce: nonce() });
    if (answer.type === "state" && answer.round === 1) recordNonceAccepted(page.code);
  }

  /** Adds this browser's randomness to the shuffle. */
  async function addNonce(): Promise<void> {
    const answer = await send({ type: "stir", nonce: nonce() });
    if (answer.type === "state" && answer.phase === "waiting") recordNonceAccepted(page.code);
  }

  /** Makes sure that this browser has a user, and reconnects as them. False if that is refused. */
  async function identify(face?: string): Promise<boolean> {
    // A face that is picked because another player has their own is only for this table.
    const isSecondChoice = page.name !== "" && freeFaces().initial !== page.face;
    notice.value = await becomeGuest(isSecondChoice ? undefined : face);
    if (notice.value) return false;
    reconnect();
    return true;
  }

  /** The faces that nobody at the table has, starting with this browser's own if it is one. */
  function freeFaces() {
    const taken = state.value?.seats.map(({ face }) => face) ?? [];
    const offered = Object.entries(page.faces).filter(([face]) => !taken.includes(face));
    return { offered, initial: taken.includes(page.face) ? (offered[0]?.[0] ?? "") : page.face };
  }

  async function rematch(): Promise<void> {
    const answer = await send({ type: "rematch" });
    if (answer.type === "state") goToNextTable(answer);
  }

  function goToNextTable(finished: State): void {
    location.replace(`/t/${finished.next_table}${isAlone(finished) ? DEAL_AT_ONCE : ""}`);
  }

  async function leave(): Promise<void> {
    const answer = await send({ type: "leave" });
    if (answer.type === "state") location.assign("/");
  }

  if (dealingAtOnce.value) {
    history.replaceState(null, "", location.pathname);
    deal().then(() => {
      dealingAtOnce.value = false;
    });
  }

  // Add "?stay", so that a reload shows the finished table. The plain link leads on to a rematch.
  effect(() => {
    if (state.value?.phase === "finished" && location.pathname.startsWith("/t/"))
      history.replaceState(null, "", "?stay");
  });

  return {
    page,
    progress: followProgress(state, page.code),
    dealingAtOnce,
    sit,
    sitAs,
    deal,
    addNonce,
    identify,
    freeFaces,
    rematch,
    goToNextTable,
    leave,
  };
}

export const MatchContext = createContext<Match | null>(null);

export const useMatch = () => useContext(MatchContext) as Match;
