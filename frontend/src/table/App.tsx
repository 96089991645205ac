import { WaitingRoom } from "../room/WaitingRoom";
import { Announcer } from "./Log";
import { dealingAtOnce } from "./match";
import { connection, state } from "./store";
import { Table } from "./Table";

/** After this many tries with never an answer, something other than a blip is wrong. */
const PATIENCE = 4;

export function App() {
  const current = state.value;
  const online = connection.online.value;
  return (
    <>
      <div class={online ? "live" : "live offline"}>
        {current?.phase === "waiting" && !dealingAtOnce.value ? (
          <WaitingRoom state={current} />
        ) : (
          current && <Table state={current} />
        )}
      </div>
      <Announcer />
      {!online && (
        <p class="connection" role="status">
          {current
            ? "Reconnecting…"
            : connection.failures.value < PATIENCE
              ? "Connecting…"
              : "Can’t connect. The site is down, or this network or a proxy blocks WebSockets."}
        </p>
      )}
    </>
  );
}
