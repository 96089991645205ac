import { effect, signal } from "@preact/signals";
import { noteAccepted, ownNonce } from "../deals/memory";
import { becomeGuest, page } from "./page";
import { connection, notice, state } from "./store";
import { isAlone, type State } from "./types";

const DEAL_AT_ONCE = "#deal";

/** True while a table opened by "Play the computer" or "New deal" waits for its cards. */
export const dealingAtOnce = signal(location.hash === DEAL_AT_ONCE);

const nonce = () => ownNonce(page.code, page.commitment);

export const sit = () => connection.send({ type: "sit", nonce: nonce() });
export const sitAs = (name: string) => connection.send({ type: "sit", nonce: nonce(), name });

export async function deal(): Promise<void> {
  const answer = await connection.send({ type: "start", nonce: nonce() });
  if (answer.type === "state" && answer.round === 1) noteAccepted(page.code);
}

export async function stir(): Promise<void> {
  const answer = await connection.send({ type: "stir", nonce: nonce() });
  if (answer.type === "state" && answer.phase === "waiting") noteAccepted(page.code);
}

/** Gives this browser a user, and comes back to the table as them. False if that is refused. */
export async function identify(): Promise<boolean> {
  notice.value = (await becomeGuest()) ?? "";
  if (notice.value) return false;
  connection.reconnect();
  return true;
}

export async function rematch(): Promise<void> {
  const answer = await connection.send({ type: "rematch" });
  if (answer.type === "state") goToNextTable(answer);
}

export function goToNextTable(finished: State): void {
  location.replace(`/t/${finished.next_table}${isAlone(finished) ? DEAL_AT_ONCE : ""}`);
}

export async function leave(): Promise<void> {
  const answer = await connection.send({ type: "leave" });
  if (answer.type === "state") location.assign("/");
}

if (dealingAtOnce.value) {
  history.replaceState(null, "", location.pathname);
  deal().then(() => {
    dealingAtOnce.value = false;
  });
}

// The plain link leads on to a rematch, but reloading a finished table should show it again.
effect(() => {
  if (state.value?.phase === "finished" && location.pathname.startsWith("/t/") && page.socket)
    history.replaceState(null, "", "?stay");
});
