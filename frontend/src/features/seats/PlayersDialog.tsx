import { t, tn, tp } from "../../i18n/translate";
import type { SeatFrame } from "../../protocol/generated";
import { isHost, isPerson, isYou } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { levelOf } from "../../text/players";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { ShareButtons } from "../../ui/ShareButtons";
import { useMatch } from "../match/match";
import { usePresence } from "../presence/usePresence";
import { strangerAt } from "../strangers/ReportDialog";

export function PlayersDialog({ state }: { state: State }) {
  const { notice, closeOverlay } = useSession();
  const { page } = useMatch();
  return (
    <Dialog title={t("Players")} onClose={closeOverlay}>
      <div class="scrolls menu-items">
        <ul class="people">
          {state.seats.map((seat, number) => (
            <Player key={seat.name} state={state} seat={seat} number={number} />
          ))}
        </ul>
        <p class="quiet">
          {page.dailyUrl
            ? t("Anyone who has played this deal can watch, with the link.")
            : !state.seats.some((seat) => seat.can_be_asked_for && !isPerson(seat))
              ? t("Anyone with the link can watch.")
              : t("Anyone with the link can watch, or ask the host for a computer’s seat.")}
        </p>
        <div class="actions">
          <ShareButtons url={page.invite.url} />
        </div>
      </div>
      {notice.value && <p role="alert">{notice.value}</p>}
    </Dialog>
  );
}

function Player({ state, seat, number }: { state: State; seat: SeatFrame; number: number }) {
  const { absenceLabel, isAway } = usePresence(state);
  const { openOverlay } = useSession();
  const buttons = useSeatButtons(state, seat, number);
  const report = strangerAt(state, number);
  if (report) buttons.push([t("Block or report"), () => openOverlay({ report })]);
  const facts = [
    isYou(state, number) && tp("seat tag", "you"),
    number === state.host && tp("seat tag", "host"),
    isPerson(seat)
      ? absenceLabel(number) || (!isAway(number) && tp("seat tag, connected", "here"))
      : tp("seat tag", "{level} computer", { level: levelOf(seat) }),
    seat.bot && t("Bot"),
    state.games > 0 && tn("{count} win", "{count} wins", seat.wins),
  ];
  return (
    <li>
      <Avatar face={seat.face} />
      <span class="who">
        <bdi>{seat.name}</bdi>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </span>
      {buttons.map(([label, run]) => (
        <Button
          key={label}
          aria-label={t("{action}: {name}", { action: label, name: seat.name ?? "" })}
          onClick={run}
        >
          {label}
        </Button>
      ))}
    </li>
  );
}

/** The label and the handler of each thing that the viewer may do about a seat. */
function useSeatButtons(state: State, seat: SeatFrame, number: number): [string, () => unknown][] {
  const { send, openOverlay } = useSession();
  const { sit } = useMatch();
  const { isAway, mayStandIn, canBeNudged, isHostGone } = usePresence(state);
  if (state.you === null || state.phase === "finished") return [];
  if (seat.kind !== "human")
    return state.yours.includes(number) ? [[t("Take the seat back"), sit]] : [];
  const [own, away] = [state.yours.includes(number), isAway(number)];
  const mayHost = own ? isHostGone : isHost(state) && (!away || !!state.days);
  const mayNudge = !own && canBeNudged(number) && state.waiting_for.includes(number);
  const hosting = own ? t("Take over as host") : t("Make host");
  const all: [boolean, string, () => unknown][] = [
    [mayNudge, t("Nudge"), () => send({ type: "nudge", seat: number })],
    [mayStandIn(number), t("Let Smart play"), () => openOverlay({ standIn: number })],
    [mayHost, hosting, () => send({ type: "host", seat: number })],
  ];
  return all.flatMap(([applies, label, run]) => (applies ? [[label, run]] : []));
}
