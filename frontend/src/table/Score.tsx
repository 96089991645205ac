import { mdiCrown } from "@mdi/js";
import { CardRow } from "../cards/CardFace";
import { type Card, highToLow } from "../cards/cards";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { deal, goToNextTable, rematch } from "./match";
import { connection, notice } from "./store";
import { isAlone, type State } from "./types";
import { count, headline, namesOf } from "./words";

/** The end of a round: the hands turned up, the arithmetic, the sheet and the next step. */
export function Score({ state, onClose }: { state: State; onClose: () => void }) {
  return (
    <Dialog title={headline(state)} class="score" onClose={onClose}>
      {state.result?.blocked && <p>Play was blocked, so the lowest hand takes the round.</p>}
      {state.result && state.assisted && <p class="quiet">Played with a hint or an undo.</p>}
      <div class="scrolls">
        <Hands state={state} />
        {state.rules.scoring !== "single" && state.results.length > 0 && <Sheet state={state} />}
      </div>
      {notice.value && <p role="alert">{notice.value}</p>}
      <div class="actions">
        {state.phase === "scored" ? <NextRound state={state} /> : <NextMatch state={state} />}
      </div>
    </Dialog>
  );
}

function Hands({ state }: { state: State }) {
  return (
    <ul class="hands">
      {state.shown_hands?.map((hand, seat) => (
        <li key={seat}>
          <span class="who">
            <bdi>{seat === state.you ? "You" : state.seats[seat]?.name}</bdi>
            {state.result?.winners.includes(seat) && <Icon path={mdiCrown} />}
          </span>
          {hand.length ? <CardRow cards={hand.toSorted(highToLow)} /> : <em>Went out</em>}
          <span class="points">
            <strong>{count(state.result?.points[seat] ?? 0, "point")}</strong>
            <small>{arithmetic(hand, state.costs)}</small>
          </span>
        </li>
      ))}
    </ul>
  );
}

/** Such as "1 × 10 + 3 × 1". */
function arithmetic(hand: Card[], costs: State["costs"]): string {
  const values = hand.map((card) => costs[card] ?? 0).sort((a, b) => b - a);
  return [...new Set(values)]
    .map((value) => `${values.filter((other) => other === value).length} × ${value}`)
    .join(" + ");
}

function Sheet({ state }: { state: State }) {
  return (
    <table class="sheet">
      <caption>The match ends at {count(state.rules.target, "point")}. Lowest wins.</caption>
      <thead>
        <tr>
          <th scope="col">Round</th>
          {state.seats.map((seat, number) => (
            <th key={seat.name} scope="col">
              <bdi>{number === state.you ? "You" : seat.name}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {state.results.map((result, index) => (
          <tr key={index}>
            <th scope="row">{index + 1}</th>
            {result.points.map((points, seat) => (
              <td key={seat}>{points}</td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Total</th>
          {state.seats.map((seat) => (
            <td key={seat.name}>{seat.score}</td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

function NextRound({ state }: { state: State }) {
  const awaited = state.seats.flatMap((seat, n) =>
    seat.kind === "human" && !seat.ready ? [n] : [],
  );
  if (state.you !== null && awaited.includes(state.you)) {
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
      {state.you !== null && state.you === state.host && (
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
        state.you !== null && (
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
