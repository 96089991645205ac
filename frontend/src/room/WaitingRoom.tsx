import { mdiCrown } from "@mdi/js";
import { useEffect } from "preact/hooks";
import { Chat, hasCompany } from "../company/Chat";
import { Claim, ClaimPrompt } from "../company/Claim";
import { company, isAway } from "../company/company";
import { deal, leave, stir } from "../table/match";
import { page } from "../table/page";
import { connection, notice, overlay } from "../table/store";
import { isHost, type State } from "../table/types";
import { nameOf, tally } from "../table/words";
import { Icon } from "../ui/Icon";
import { HouseRules } from "./HouseRules";
import { Invite } from "./Invite";
import { freeSeats, Seats } from "./Seats";
import { TakeSeat } from "./TakeSeat";

export function WaitingRoom({ state }: { state: State }) {
  const seated = state.you !== null;
  useEffect(() => {
    if (seated) stir();
  }, [seated]);
  return (
    <div class="page room">
      <header class="masthead">
        <a class="brand" href="/">
          <Icon path={mdiCrown} /> Kings Corner
        </a>
        <a href={`/rules?table=${page.code}`}>How to play</a>
      </header>
      <main>
        <h1>{state.host === null ? "An empty table" : `${nameOf(state, state.host)}’s table`}</h1>
        <div class="columns">
          <section class="panel">
            <h2>Players</h2>
            <Seats state={state} />
            {state.games > 0 && <p class="quiet">{tally(state)}</p>}
            <NextStep state={state} />
            <p class="error" role="alert">
              {!overlay.value && notice.value}
            </p>
          </section>
          {seated && <Invite />}
          <section class="panel">
            <h2>{state.rules_name.replace(/( rules)?$/, " rules")}</h2>
            <HouseRules state={state} />
            {isHost(state) && (
              <a class="button" href={`/t/${page.code}/rules`}>
                Change the rules
              </a>
            )}
          </section>
          {seated && hasCompany(state) && (
            <section class="panel">
              <h2>Chat</h2>
              <Chat state={state} />
            </section>
          )}
        </div>
        {seated && (
          <button type="button" class="link" onClick={leave}>
            Leave this table
          </button>
        )}
        {overlay.value === "claim" && <Claim state={state} />}
      </main>
    </div>
  );
}

function NextStep({ state }: { state: State }) {
  const players = state.seats.filter((seat) => seat.name !== null).length;
  const { you, host } = state;
  if (you === null) {
    return (
      <>
        {company.value?.lost.length ? null : freeSeats(state).length ? (
          <TakeSeat />
        ) : (
          <p>Every seat is taken. Stay to watch.</p>
        )}
        <ClaimPrompt state={state} />
      </>
    );
  }
  if (!isHost(state)) {
    return (
      <>
        <p role="status">You’re in. Waiting for {nameOf(state, host)} to deal…</p>
        {host !== null && isAway(state, host) && (
          <button
            type="button"
            class="button"
            onClick={() => connection.send({ type: "host", seat: you })}
          >
            Take over as host
          </button>
        )}
      </>
    );
  }
  return (
    <button type="button" class="button primary" aria-disabled={players < 2} onClick={deal}>
      {players < 2 ? "Waiting for players…" : `Deal to ${players} players`}
    </button>
  );
}
