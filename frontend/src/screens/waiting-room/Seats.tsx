import { mdiCellphone, mdiClose, mdiPlus, mdiSwapHorizontal } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useMatch } from "../../features/match/match";
import { usePresence } from "../../features/presence/usePresence";
import { ReportButton } from "../../features/strangers/ReportDialog";
import { t, tp } from "../../i18n/translate";
import type { SeatFrame } from "../../protocol/generated";
import { freeSeats, isHost, isShared, may, takenSeats } from "../../protocol/selectors";
import type { Level, State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { levelOf, levelTitles } from "../../text/players";
import { Avatar } from "../../ui/Avatar";
import { Button, IconButton } from "../../ui/Button";
import { NameForm } from "../../ui/NameForm";
import { RoundTable } from "../../ui/RoundTable";

const addLabels = (): [Level, string][] => [
  ["easy", t("Add easy computer")],
  ["smart", t("Add smart computer")],
  ["clever", t("Add clever computer")],
  ["sharp", t("Add sharp computer")],
  ["wily", t("Add wily computer")],
  ["expert", t("Add expert computer")],
];

/** The players round a table, in the order of play. `children` lie in the middle of it. */
export function Seats({ state, children }: { state: State; children: ComponentChildren }) {
  const taken = takenSeats(state);
  return (
    <RoundTable middle={children} freeSeats={freeSeats(state).length}>
      {taken.map((number, place) => (
        <Seat
          key={state.seats[number]?.name}
          state={state}
          number={number}
          above={taken[place - 1]}
        />
      ))}
    </RoundTable>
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
  const removable = may(state, "assign") && number !== state.host && (isHost(state) || isOwn);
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
        {seat.help && <span class="tag">{t("with help")}</span>}
        {isAway(number) && !state.days && <span class="tag">{t("away")}</span>}
      </span>
      <span class="tools">
        {may(state, "swap") && above !== undefined && (
          <IconButton
            icon={mdiSwapHorizontal}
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

/** Ways to fill a free seat without waiting for someone to come. */
export function AddPlayers({ state }: { state: State }) {
  const { send } = useSession();
  const { freeFaces } = useMatch();
  const [sharing, setSharing] = useState(false);
  const [choosingLevel, setChoosingLevel] = useState(false);
  const [next] = freeSeats(state);
  if (next === undefined || state.you === null) return null;
  const mayAddComputers = isHost(state) && may(state, "assign");
  const share = async (name: string, face: string) =>
    setSharing((await send({ type: "share", name, face })).type === "error");
  return (
    <div class="add-players">
      {mayAddComputers && (
        <Button
          icon={mdiPlus}
          class="wide"
          aria-expanded={choosingLevel}
          onClick={() => setChoosingLevel(!choosingLevel)}
        >
          {t("Add a computer")}
        </Button>
      )}
      {mayAddComputers &&
        choosingLevel &&
        addLabels().map(([kind, label], index) => (
          <Button
            key={kind}
            aria-label={label}
            onClick={() => send({ type: "assign", seat: next, kind })}
          >
            <span class="level-number" data-number={index + 1} />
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
    </div>
  );
}
