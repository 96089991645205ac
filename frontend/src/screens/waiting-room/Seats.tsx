import { mdiArrowUp, mdiCellphone, mdiClose, mdiPlus } from "@mdi/js";
import { useState } from "preact/hooks";
import { useMatch } from "../../features/match/match";
import { usePresence } from "../../features/presence/usePresence";
import { ReportButton } from "../../features/strangers/ReportDialog";
import { t, tn, tp } from "../../i18n/translate";
import type { SeatFrame } from "../../protocol/generated";
import { isHost, isShared, may } from "../../protocol/selectors";
import type { Level, State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { levelOf, levelTitles } from "../../text/players";
import { Avatar } from "../../ui/Avatar";
import { Button, IconButton } from "../../ui/Button";
import { NameForm } from "../../ui/NameForm";

const addLabels = (): [Level, string][] => [
  ["easy", t("Add easy computer")],
  ["smart", t("Add smart computer")],
  ["clever", t("Add clever computer")],
  ["sharp", t("Add sharp computer")],
  ["wily", t("Add wily computer")],
  ["expert", t("Add expert computer")],
];

const seatsWhere = (state: State, isFree: boolean) =>
  state.seats.flatMap((seat, number) => ((seat.name === null) === isFree ? [number] : []));

/** The empty seats that can be taken. The rules may allow fewer players than there are seats. */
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
  const { send } = useSession();
  const { isAway } = usePresence(state);
  const seat = state.seats[number] as SeatFrame;
  const name = seat.name ?? "";
  const isOwn = state.yours.includes(number);
  const removable = number !== state.host && (isHost(state) || (isOwn && isShared(state)));
  return (
    <li>
      <Avatar face={seat.face} />
      <span class="who">
        <bdi>{name}</bdi>
        {levelOf(seat) && <span class="tag">{levelOf(seat)}</span>}
        {isOwn && (
          <span class="tag">
            {isShared(state) ? tp("seat tag, on this device", "here") : tp("seat tag", "you")}
          </span>
        )}
        {number === state.host && <span class="tag">{tp("seat tag", "host")}</span>}
        {isAway(number) && !state.days && <span class="tag">{t("away")}</span>}
      </span>
      <span class="tools">
        {may(state, "swap") && above !== undefined && (
          <IconButton
            icon={mdiArrowUp}
            label={t("Move {name} up", { name })}
            onClick={() => send({ type: "swap", seat: number, other: above })}
          />
        )}
        <ReportButton state={state} seat={number} />
        {removable && (
          <IconButton
            icon={mdiClose}
            label={t("Remove {name}", { name })}
            onClick={() => send({ type: "assign", seat: number, kind: "human" })}
          />
        )}
      </span>
    </li>
  );
}

function FreeSeats({ state }: { state: State }) {
  const { send } = useSession();
  const { freeFaces } = useMatch();
  const [sharing, setSharing] = useState(false);
  const [choosingLevel, setChoosingLevel] = useState(false);
  const free = freeSeats(state);
  const [next] = free;
  if (next === undefined) return null;
  const share = async (name: string, face: string) =>
    setSharing((await send({ type: "share", name, face })).type === "error");
  return (
    <li class="free">
      <span>{tn("{count} free seat", "{count} free seats", free.length)}</span>
      {isHost(state) && (
        <Button
          icon={mdiPlus}
          class="wide"
          aria-expanded={choosingLevel}
          onClick={() => setChoosingLevel(!choosingLevel)}
        >
          {t("Add a computer")}
        </Button>
      )}
      {isHost(state) &&
        choosingLevel &&
        addLabels().map(([kind, label]) => (
          <Button
            key={kind}
            aria-label={label}
            onClick={() => send({ type: "assign", seat: next, kind })}
          >
            {levelTitles()[kind]}
          </Button>
        ))}
      {sharing ? (
        <NameForm
          label={t("Who shares this device?")}
          action={t("Add player")}
          faces={freeFaces()}
          onName={share}
        />
      ) : (
        may(state, "share") && (
          <Button icon={mdiCellphone} class="wide" onClick={() => setSharing(true)}>
            {t("Add a player on this device")}
          </Button>
        )
      )}
    </li>
  );
}
