/** Asking for a seat: one's own from another browser, or a computer's as a latecomer. */

import { useState } from "preact/hooks";
import { identify } from "../table/match";
import { page } from "../table/page";
import { closeOverlay, connection, notice, openOverlay } from "../table/store";
import { isPerson, type State } from "../table/types";
import { nameOf } from "../table/words";
import { Dialog } from "../ui/Dialog";
import { NameForm } from "../ui/NameForm";
import { company } from "./company";

export function Watching({ state }: { state: State }) {
  return (
    <div class="watching">
      {!company.value?.promised.length && <p>You are watching. The players’ hands stay hidden.</p>}
      {state.phase === "finished" ? (
        <p>
          {company.value?.promised.length
            ? "Your seat will be waiting in the rematch."
            : "If you are one of them, ask for your seat in the rematch."}
        </p>
      ) : (
        <ClaimPrompt state={state} />
      )}
    </div>
  );
}

export function ClaimPrompt({ state }: { state: State }) {
  const asked = company.value?.own_request;
  const isLate = state.phase !== "waiting" && !state.seats.every(isPerson);
  if (!state.seats.some(isPerson) || company.value?.lost.length) return null;
  if (company.value?.promised.length) {
    const next = state.scoring.one_round ? "in the rematch" : "at the next deal";
    return <p role="status">You’re in. Smart finishes this round, and the seat is yours {next}.</p>;
  }
  return (
    <>
      {asked && (
        <p role="status">
          {asked.declined
            ? "The table said no."
            : company.value?.present.length
              ? "You have asked for a seat. Waiting for someone at the table…"
              : "It takes a player to let you in, and none is here just now."}
        </p>
      )}
      {(!asked || asked.declined) && (
        <button type="button" class="button" onClick={() => openOverlay("claim")}>
          Are you one of these players{isLate ? ", or joining late?" : "?"}
        </button>
      )}
    </>
  );
}

/** A name is given only for a computer's seat. A person's seat keeps the one it has. */
async function ask(seat: number, name: string | null): Promise<void> {
  if (!(await identify())) return;
  const answer = await connection.send({ type: "ask", seat, name });
  if (answer.type === "state") closeOverlay();
}

export function Claim({ state }: { state: State }) {
  const [computer, setComputer] = useState<number | null>(null);
  const isComputer = (number: number) =>
    state.seats[number]?.kind !== "human" && !state.seats[number]?.stand_in;
  return (
    <Dialog title="Are you one of these players?" onClose={closeOverlay}>
      <div class="scrolls menu-items">
        {computer !== null ? (
          <NameForm
            label="Your name"
            action="Ask the host"
            initial={page.name}
            onName={(name) => ask(computer, name)}
          />
        ) : (
          state.seats.map((seat, number) => {
            if (seat.name === null || (seat.out && isComputer(number))) return null;
            const name = nameOf(state, number);
            if (isComputer(number)) {
              return (
                <button
                  key={number}
                  type="button"
                  class="button"
                  onClick={() => setComputer(number)}
                >
                  No, but let me take over from {name}
                </button>
              );
            }
            return seat.guest ? (
              <button key={number} type="button" class="button" onClick={() => ask(number, null)}>
                I’m {name}
              </button>
            ) : (
              <a key={number} class="button" href={`/sign-in?next=/t/${page.code}`}>
                I’m {name}: sign in
              </a>
            );
          })
        )}
      </div>
      <p class="quiet">
        Someone at the table lets you in with a tap.
        {state.phase === "playing" &&
          " If your old browser does it, you play on at once. Otherwise you play from the next deal."}
      </p>
      <p class="error" role="alert">
        {notice.value}
      </p>
    </Dialog>
  );
}
