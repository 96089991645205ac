import { mdiAccount, mdiRobot } from "@mdi/js";
import type { SeatFrame } from "../protocol/generated";
import { sit } from "../table/match";
import { page } from "../table/page";
import { closeOverlay, connection, notice } from "../table/store";
import { isHost, isPerson, isYou, type State } from "../table/types";
import { count } from "../table/words";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { ShareButtons } from "../ui/ShareButtons";
import { isAway, whereabouts } from "./company";
import { askAboutStandIn, mayStandIn, nudge } from "./Delay";

export function Players({ state }: { state: State }) {
  return (
    <Dialog title="Players" onClose={closeOverlay}>
      <div class="scrolls menu-items">
        <ul class="people">
          {state.seats.map((seat, number) => (
            <Player key={seat.name} state={state} seat={seat} number={number} />
          ))}
        </ul>
        <p class="quiet">Anyone with the link can watch, or ask the host for a computer’s seat.</p>
        <div class="actions">
          <ShareButtons url={page.invite.url} />
        </div>
      </div>
      {notice.value && <p role="alert">{notice.value}</p>}
    </Dialog>
  );
}

function Player({ state, seat, number }: { state: State; seat: SeatFrame; number: number }) {
  const facts = [
    isYou(state, number) && "you",
    number === state.host && "host",
    isPerson(seat) ? whereabouts(state, number) || "here" : "computer",
    state.games > 0 && count(seat.wins, "win"),
  ];
  return (
    <li>
      <Icon path={isPerson(seat) ? mdiAccount : mdiRobot} />
      <span class="who">
        <bdi>{seat.name}</bdi>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </span>
      {deeds(state, seat, number).map(([label, run]) => (
        <button
          key={label}
          type="button"
          class="button"
          aria-label={`${label}: ${seat.name}`}
          onClick={run}
        >
          {label}
        </button>
      ))}
    </li>
  );
}

function deeds(state: State, seat: SeatFrame, number: number): [string, () => unknown][] {
  if (state.you === null || state.phase === "finished") return [];
  if (seat.kind !== "human")
    return state.yours.includes(number) ? [["Take the seat back", sit]] : [];
  const [own, away] = [state.yours.includes(number), isAway(state, number)];
  const mayHost = own ? isAway(state, state.host ?? -1) : isHost(state) && !away;
  const all: [boolean, string, () => unknown][] = [
    [!own && !away && state.waiting_for.includes(number), "Nudge", () => nudge(number)],
    [mayStandIn(state, number), "Let Smart play", () => askAboutStandIn(number)],
    [
      mayHost,
      own ? "Take over as host" : "Make host",
      () => connection.send({ type: "host", seat: number }),
    ],
  ];
  return all.flatMap(([applies, label, run]) => (applies ? [[label, run]] : []));
}
