import { effect, signal } from "@preact/signals";
import { randomId } from "./connection";
import { page } from "./page";
import { connection, state } from "./store";
import { isAlone, type State } from "./types";

const DEAL_AT_ONCE = "#deal";

/** True while a table opened by "Play the computer" or "New deal" waits for its cards. */
export const dealingAtOnce = signal(location.hash === DEAL_AT_ONCE);

export const deal = () => connection.send({ type: "start", nonce: randomId() });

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
  if (state.value?.phase === "finished" && !page.lesson) history.replaceState(null, "", "?stay");
});
