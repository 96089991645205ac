/** What happened to a player's seat without them, and what they can do about it. */

import { signal } from "@preact/signals";
import { andList, joinSentences } from "../../i18n/lists";
import { t, tn } from "../../i18n/translate";
import type { SeatFrame } from "../../protocol/generated";
import { isShared } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { nameOf, namesOf } from "../../text/players";
import { Alert } from "../../ui/Alert";
import { Button } from "../../ui/Button";
import { usePresence } from "../presence/usePresence";

const leftBehindDismissed = signal(false);

export function SeatNotices({ state }: { state: State }) {
  return (
    <>
      <LostSeats state={state} />
      <StandIn state={state} />
      <MissedLastGame state={state} />
      <LeftBehind state={state} />
    </>
  );
}

function LostSeats({ state }: { state: State }) {
  const { presence, send } = useSession();
  const lost = presence.value?.lost ?? [];
  if (!lost.length) return null;
  const names = andList(lost.map((seat) => nameOf(state, seat)));
  if (state.phase === "finished") {
    return (
      <Alert text={t("Another device was let in as {names}, and finished this game.", { names })} />
    );
  }
  return (
    <Alert text={t("Another device was let in as {names}. Is that all right?", { names })}>
      <Button onClick={() => send({ type: "reclaim" })}>{t("Take the seat back")}</Button>
      <Button onClick={() => send({ type: "disclaim" })}>{t("That’s fine")}</Button>
    </Alert>
  );
}

function StandIn({ state }: { state: State }) {
  const lent = state.yours.filter((each) => state.seats[each]?.stand_in);
  const seat = state.seats[lent[0] ?? -1];
  if (!seat) return null;
  const played =
    state.phase === "finished"
      ? t("It finished the game.")
      : seat.stand_in_turns > 0 &&
        tn("It has played {count} turn.", "It has played {count} turns.", seat.stand_in_turns);
  return <Alert text={joinSentences(whySmartPlays(state, seat, lent), played)} />;
}

function whySmartPlays(state: State, seat: SeatFrame, lent: number[]): string {
  const values = { player: nameOf(state, seat.stand_in_by), name: namesOf(state, lent, "object") };
  const byName = isShared(state);
  if (seat.promised && state.phase !== "finished") {
    return byName
      ? t(
          "{player} let another browser in as {name}, from the next deal. Until then Smart plays.",
          values,
        )
      : t(
          "{player} let another browser in as you, from the next deal. Until then Smart plays.",
          values,
        );
  }
  if (seat.stand_in_by !== null) {
    return byName
      ? t("{player} let Smart play for {name}.", values)
      : t("{player} let Smart play for you.", values);
  }
  if (seat.missed_turns > 1) {
    return byName
      ? t("The clock ran out twice, so Smart took over for {name}.", values)
      : t("The clock ran out twice, so Smart took over for you.");
  }
  if (!seat.excused)
    return t("You were away, so Smart took your seat. Take it back before the end, to score.");
  return byName
    ? t("An admin let Smart play for {name}.", values)
    : t("An admin let Smart play for you.");
}

/** The group's link leads to the rematch, so this is where an absent player first looks. */
function MissedLastGame({ state }: { state: State }) {
  if (state.phase !== "waiting" || !state.yours.some((n) => state.seats[n]?.missed_last_game))
    return null;
  return <Alert text={t("Smart finished the last game while you were away.")} />;
}

/**
 * Offers to ask for the other seats of a shared device that lost its cookie and got one seat back.
 */
function LeftBehind({ state }: { state: State }) {
  const { presence, send } = useSession();
  const { isAway } = usePresence(state);
  const seat = presence.value?.left_behind.find((each) => isAway(each));
  if (seat === undefined || leftBehindDismissed.value) return null;
  const name = nameOf(state, seat);
  const asked = presence.value?.own_request;
  if (asked?.seat === seat && !asked.declined)
    return <Alert text={t("Waiting for someone at the table to let {name} in…", { name })} />;
  return (
    <Alert text={t("Is {name} playing on this device too?", { name })}>
      <Button onClick={() => send({ type: "ask", seat })}>{t("Yes")}</Button>
      <Button onClick={() => (leftBehindDismissed.value = true)}>{t("No")}</Button>
    </Alert>
  );
}
