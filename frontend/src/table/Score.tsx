import { mdiCrown } from "@mdi/js";
import { CardRow } from "../cards/CardFace";
import { highToLow } from "../cards/cards";
import { Notices } from "../company/Alerts";
import { ChatButton } from "../company/Chat";
import { Delay, useDelay } from "../company/Delay";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Confetti } from "./Confetti";
import { deal, goToNextTable, rematch, sit } from "./match";
import { page } from "./page";
import { connection, notice } from "./store";
import { hasWon, isAlone, isHost, isYou, type State } from "./types";
import { blocked, count, headline, namesOf, tally, number as written } from "./words";

const SHORT_WORKING = 14;

/** The end of a round: the hands turned up, the arithmetic, the sheet and the next step. */
export function Score({ state, onClose }: { state: State; onClose: () => void }) {
  return (
    <Dialog title={headline(state)} class="score" onClose={onClose}>
      {state.ended_early === "stopped" ? (
        <p>The host stopped the match early, so it counts in nobody’s record.</p>
      ) : (
        state.result?.blocked && <p>{blocked(state)}</p>
      )}
      {state.result && state.assisted && (
        <p class="quiet">Played with help: a hint, an undo or a known deal.</p>
      )}
      <section class="scrolls" tabindex={0} aria-label="Hands and scores">
        <Hands state={state} />
        {!state.scoring.one_round && state.results.length > 0 && <Sheet state={state} />}
        {state.phase === "finished" && state.games > 1 && <p class="tally">{tally(state)}</p>}
      </section>
      <Afterward state={state} />
      <Notices state={state} />
      {notice.value && <p role="alert">{notice.value}</p>}
      <div class="actions">
        {state.phase === "scored" ? <NextRound state={state} /> : <NextMatch state={state} />}
      </div>
      {hasWon(state) && <Confetti />}
    </Dialog>
  );
}

function Afterward({ state }: { state: State }) {
  const rounds = state.results.length;
  return (
    <p class="afterward">
      {rounds > 0 && <a href={`/t/${page.code}/rounds/${rounds}`}>Replay and review</a>}
      {state.phase === "finished" && <a href={`/t/${page.code}/deals`}>Check the deal</a>}
      <ChatButton state={state} />
    </p>
  );
}

function Hands({ state }: { state: State }) {
  return (
    <ul class="hands">
      {state.shown_hands?.map((hand, number) => {
        const seat = state.seats[number];
        const points = state.result?.points[number] ?? 0;
        const working = state.workings[number] ?? "";
        const fitsBeside = working.length <= SHORT_WORKING;
        // Someone who dropped out earlier was not dealt in.
        if (seat?.out && !hand.length) return null;
        return (
          <li key={number}>
            <span class="who">
              <bdi>{isYou(state, number) ? "You" : seat?.name}</bdi>
              {state.result?.winners.includes(number) && <Icon path={mdiCrown} />}
            </span>
            {hand.length ? <CardRow cards={hand.toSorted(highToLow)} /> : <em>No cards left</em>}
            <span class="points">
              <strong>
                {state.pot !== null && points > 0 && "+"}
                {count(points, state.scoring.unit)}
              </strong>
              {fitsBeside && <small>{working}</small>}
              {seat?.out && <small>drops out</small>}
            </span>
            {!fitsBeside && <small class="working">{working}</small>}
          </li>
        );
      })}
    </ul>
  );
}

function Sheet({ state }: { state: State }) {
  // Whoever is out scored last in the round that put them out.
  const satOut = (seat: number, round: number) =>
    state.seats[seat]?.out && state.results.slice(round).every(({ points }) => !points[seat]);
  return (
    <table class="sheet">
      <caption>{state.scoring.goal}</caption>
      <thead>
        <tr>
          <th scope="col">Round</th>
          {state.seats.map((seat, number) => (
            <th key={seat.name} scope="col">
              <bdi>{isYou(state, number) ? "You" : seat.name}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {state.pot !== null && (
          <tr>
            <th scope="row">Start</th>
            {state.seats.map((seat, number) => (
              <td key={seat.name}>
                {state.results.reduce(
                  (total, { points }) => total - (points[number] ?? 0),
                  seat.score,
                )}
              </td>
            ))}
          </tr>
        )}
        {state.results.map((result, index) => (
          <tr key={index}>
            <th scope="row">{index + 1}</th>
            {result.points.map((points, seat) => (
              <td key={seat}>{satOut(seat, index) ? "–" : written(points)}</td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Total</th>
          {state.seats.map((seat) => (
            <td key={seat.name}>
              {seat.out ? <s title="Dropped out">{seat.score}</s> : written(seat.score)}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

function NextRound({ state }: { state: State }) {
  const awaited = state.waiting_for;
  const delay = useDelay(state);
  if (state.seats[state.you ?? -1]?.stand_in) {
    return (
      <button type="button" class="button primary" autofocus onClick={sit}>
        Take my seat back
      </button>
    );
  }
  if (awaited.some((seat) => state.yours.includes(seat))) {
    return (
      <button
        type="button"
        class="button primary"
        autofocus
        onClick={() => connection.send({ type: "next" })}
      >
        Next round
      </button>
    );
  }
  return (
    <>
      <p role="status">{awaited.length ? `Waiting for ${namesOf(state, awaited)}…` : "Dealing…"}</p>
      {delay && <Delay state={state} {...delay} />}
      {isHost(state) && (
        <button type="button" class="button" onClick={deal}>
          Deal now
        </button>
      )}
    </>
  );
}

function NextMatch({ state }: { state: State }) {
  return (
    <>
      {state.next_table ? (
        <button type="button" class="button primary" autofocus onClick={() => goToNextTable(state)}>
          {isAlone(state) ? "Go to the new deal" : "Join the rematch"}
        </button>
      ) : (
        state.you !== null &&
        state.ended_early !== "closed" && (
          <button type="button" class="button primary" autofocus onClick={rematch}>
            {isAlone(state) ? "Play again" : "Rematch"}
          </button>
        )
      )}
      <a class="button" href="/">
        Home
      </a>
    </>
  );
}
