/** Takes a tournament's player to each round's table. */

import { effect } from "@preact/signals";
import { readStored, writeStored } from "../../device/storage";
import type { Session } from "../../session/session";

const VISITED_KEY = "kings-corner-tournament-table";
const ASK_EVERY_MS = 2000;

/** Only once for each table, so that a player can come back to look at the standings. */
export function goToNewTable(path: string | null | undefined): void {
  if (!path || readStored(VISITED_KEY, "") === path) return;
  writeStored(VISITED_KEY, path);
  location.assign(path);
}

/** At a tournament's table: once its game is over, waits for the next round. */
export function followTournament(session: Session, code: string): void {
  let wasPlaying = false;
  let timer: ReturnType<typeof setInterval> | undefined;

  async function ask(): Promise<void> {
    const { phase, your_table } = await (await fetch(`/api/tournaments/${code}?only=table`)).json();
    if (phase === "finished") clearInterval(timer);
    else if (your_table) goToNewTable(`/t/${your_table}`);
  }

  effect(() => {
    const state = session.confirmed.value;
    if (!state || state.you === null || timer) return;
    if (state.phase !== "finished") {
      if (!wasPlaying) writeStored(VISITED_KEY, location.pathname);
      wasPlaying = true;
    } else timer = setInterval(() => ask().catch(() => {}), ASK_EVERY_MS);
  });
}
