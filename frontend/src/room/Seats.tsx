import { mdiAccount, mdiArrowUp, mdiCellphone, mdiClose, mdiPlus, mdiRobot } from "@mdi/js";
import { useState } from "preact/hooks";
import { isAway } from "../company/company";
import type { SeatFrame } from "../protocol/generated";
import { connection } from "../table/store";
import { isHost, isShared, type State } from "../table/types";
import { count } from "../table/words";
import { Icon } from "../ui/Icon";
import { NameForm } from "../ui/NameForm";

const LEVELS = [
  ["easy", "Easy"],
  ["smart", "Smart"],
  ["expert", "Expert"],
] as const;

const assign = (seat: number, kind: SeatFrame["kind"]) =>
  connection.send({ type: "assign", seat, kind });

const seatsWhere = (state: State, isFree: boolean) =>
  state.seats.flatMap((seat, number) => ((seat.name === null) === isFree ? [number] : []));

/** The rules may leave room for fewer players than there are seats. */
export const freeSeats = (state: State) =>
  seatsWhere(state, true).slice(0, state.most_players - seatsWhere(state, false).length);

export function Seats({ state }: { state: State }) {
  const taken = seatsWhere(state, false);
  return (
    <ul class="seats">
      {taken.map((number, place) => (
        <Seat
          key={state.seats[number]?.name}
          state={state}
          number={number}
          above={taken[place - 1]}
        />
      ))}
      <FreeSeats state={state} />
    </ul>
  );
}

interface SeatProps {
  state: State;
  number: number;
  above: number | undefined;
}

function Seat({ state, number, above }: SeatProps) {
  const { name, kind } = state.seats[number] as SeatFrame;
  const isOwn = state.yours.includes(number);
  const removable = number !== state.host && (isHost(state) || (isOwn && isShared(state)));
  return (
    <li>
      <Icon path={kind === "human" ? mdiAccount : mdiRobot} />
      <bdi>{name}</bdi>
      {isOwn && <span class="tag">{isShared(state) ? "here" : "you"}</span>}
      {number === state.host && <span class="tag">host</span>}
      {isAway(state, number) && <span class="tag">away</span>}
      <span class="tools">
        {isHost(state) && above !== undefined && (
          <button
            type="button"
            aria-label={`Move ${name} up`}
            onClick={() => connection.send({ type: "swap", seat: number, other: above })}
          >
            <Icon path={mdiArrowUp} />
          </button>
        )}
        {removable && (
          <button
            type="button"
            aria-label={`Remove ${name}`}
            onClick={() => assign(number, "human")}
          >
            <Icon path={mdiClose} />
          </button>
        )}
      </span>
    </li>
  );
}

function FreeSeats({ state }: { state: State }) {
  const [sharing, setSharing] = useState(false);
  const free = freeSeats(state);
  const [next] = free;
  if (next === undefined) return null;
  const share = async (name: string) =>
    setSharing((await connection.send({ type: "share", name })).type === "error");
  return (
    <li class="free">
      <span>
        {count(free.length, "free seat")}
        {isHost(state) && ". Add a computer:"}
      </span>
      {isHost(state) &&
        LEVELS.map(([level, name]) => (
          <button
            key={level}
            type="button"
            class="button"
            aria-label={`Add ${level} computer`}
            onClick={() => assign(next, level)}
          >
            <Icon path={mdiPlus} /> {name}
          </button>
        ))}
      {sharing ? (
        <NameForm label="Who shares this device?" action="Add player" onName={share} />
      ) : (
        state.you !== null && (
          <button type="button" class="button wide" onClick={() => setSharing(true)}>
            <Icon path={mdiCellphone} /> Add a player on this device
          </button>
        )
      )}
    </li>
  );
}
