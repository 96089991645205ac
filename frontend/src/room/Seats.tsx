import { mdiAccount, mdiClose, mdiPlus, mdiRobot } from "@mdi/js";
import type { SeatFrame } from "../protocol";
import { connection } from "../table/store";
import type { State } from "../table/types";
import { count } from "../table/words";
import { Icon } from "../ui/Icon";

const assign = (seat: number, kind: SeatFrame["kind"]) =>
  connection.send({ type: "assign", seat, kind });

export function Seats({ state }: { state: State }) {
  const isHost = state.you !== null && state.you === state.host;
  const free = state.seats.flatMap((seat, number) => (seat.name === null ? [number] : []));
  const [nextFree] = free;
  return (
    <ul class="seats">
      {state.seats.map(
        (seat, number) =>
          seat.name !== null && (
            <li key={number}>
              <Icon path={seat.kind === "human" ? mdiAccount : mdiRobot} />
              <bdi>{seat.name}</bdi>
              {number === state.you && <span class="tag">you</span>}
              {number === state.host && <span class="tag">host</span>}
              {isHost && number !== state.you && (
                <button
                  type="button"
                  class="remove"
                  aria-label={`Remove ${seat.name}`}
                  onClick={() => assign(number, "human")}
                >
                  <Icon path={mdiClose} />
                </button>
              )}
            </li>
          ),
      )}
      {nextFree !== undefined && (
        <li class="free">
          <span>{count(free.length, "free seat")}</span>
          {isHost &&
            (["easy", "smart"] as const).map((level) => (
              <button
                key={level}
                type="button"
                class="button"
                aria-label={`Add ${level} computer`}
                onClick={() => assign(nextFree, level)}
              >
                <Icon path={mdiPlus} /> {level === "easy" ? "Easy" : "Smart"} computer
              </button>
            ))}
        </li>
      )}
    </ul>
  );
}
