import { mdiCrown } from "@mdi/js";
import { deal, leave } from "../table/match";
import { notice } from "../table/store";
import type { State } from "../table/types";
import { nameOf } from "../table/words";
import { Icon } from "../ui/Icon";
import { HouseRules } from "./HouseRules";
import { Invite } from "./Invite";
import { Seats } from "./Seats";
import { TakeSeat } from "./TakeSeat";

export function WaitingRoom({ state }: { state: State }) {
  const seated = state.you !== null;
  return (
    <div class="page room">
      <header class="masthead">
        <a class="brand" href="/">
          <Icon path={mdiCrown} /> Kings Corner
        </a>
        <a href="/rules">How to play</a>
      </header>
      <main>
        <h1>{state.host === null ? "An empty table" : `${nameOf(state, state.host)}’s table`}</h1>
        <div class="columns">
          <section class="panel">
            <h2>Players</h2>
            <Seats state={state} />
            <NextStep state={state} />
            <p class="error" role="alert">
              {notice.value}
            </p>
          </section>
          {seated && <Invite />}
          <section class="panel">
            <h2>{state.rules_name.replace(/( rules)?$/, " rules")}</h2>
            <HouseRules state={state} />
          </section>
        </div>
        {seated && (
          <button type="button" class="link" onClick={leave}>
            Leave this table
          </button>
        )}
      </main>
    </div>
  );
}

function NextStep({ state }: { state: State }) {
  const players = state.seats.filter((seat) => seat.name !== null).length;
  if (state.you === null) {
    return players < state.seats.length ? <TakeSeat /> : <p>Every seat is taken. Stay to watch.</p>;
  }
  if (state.you !== state.host) {
    return <p role="status">You’re in. Waiting for {nameOf(state, state.host)} to deal…</p>;
  }
  return (
    <button type="button" class="button primary" aria-disabled={players < 2} onClick={deal}>
      {players < 2 ? "Waiting for players…" : `Deal to ${players} players`}
    </button>
  );
}
