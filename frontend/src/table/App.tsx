import { Alerts } from "../company/Alerts";
import { ClosedRoom } from "../room/ClosedRoom";
import { WaitingRoom } from "../room/WaitingRoom";
import { Announcer } from "./Log";
import { dealingAtOnce } from "./match";
import { connection, state } from "./store";
import { Table } from "./Table";
import type { State } from "./types";

/** After this many tries with never an answer, something other than a blip is wrong. */
const PATIENCE = 4;

export function App() {
  const current = state.value;
  const online = connection.online.value;
  return (
    <>
      <div class={online ? "live" : "live offline"}>
        {current && <Alerts state={current} />}
        {current && <Scene state={current} />}
      </div>
      <Announcer />
      {!online && (
        <p class="connection" role="status">
          {connection.refusal.value || (current ? "Reconnecting…" : whyNotYet())}
        </p>
      )}
    </>
  );
}

const whyNotYet = () =>
  connection.failures.value < PATIENCE
    ? "Connecting…"
    : "Can’t connect. The site is down, or this network or a proxy blocks WebSockets.";

function Scene({ state }: { state: State }) {
  if (state.phase === "waiting" && !dealingAtOnce.value) return <WaitingRoom state={state} />;
  if (state.phase === "finished" && !state.round) return <ClosedRoom />;
  // Taking or losing a seat changes who is shown where, so everything is measured afresh.
  return <Table key={`${state.yours} ${!state.open_hands}`} state={state} />;
}
