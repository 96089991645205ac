/** Confirmations of what takes every seat of a device at once. Each names them all. */

import { useMatch } from "../../features/match/match";
import { usePresence } from "../../features/presence/usePresence";
import { t } from "../../i18n/translate";
import { isShared } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { namesOf } from "../../text/players";
import { ConfirmDialog } from "../common/ConfirmDialog";

export function LeaveDialog({ state }: { state: State }) {
  const { leave } = useMatch();
  const words = { title: t("Leave this game?"), confirmLabel: t("Leave") };
  return <ConfirmDialog {...words} warning={leavingWarning(state)} onConfirm={leave} />;
}

function leavingWarning(state: State): string {
  const isLoss = state.yours.some((seat) => state.seats[seat]?.had_turn);
  if (isShared(state)) {
    const names = namesOf(state, state.yours, "subject");
    return isLoss
      ? t(
          "{names} leave together. The computer takes their seats for the rest of the match, and it counts as a loss.",
          { names },
        )
      : t("{names} leave together. The computer takes their seats for the rest of the match.", {
          names,
        });
  }
  return isLoss
    ? t("The computer takes your seat for the rest of the match, and it counts as a loss.")
    : t("The computer takes your seat for the rest of the match.");
}

export function StandInDialog({ state, seat }: { state: State; seat: number }) {
  const { send } = useSession();
  const together = usePresence(state).onTheDeviceOf(seat);
  const seats = together.filter((each) => !state.seats[each]?.stand_in);
  return (
    <ConfirmDialog
      title={t("Let Smart play for {name}?", { name: namesOf(state, seats, "object") })}
      warning={
        seats.length > 1
          ? t(
              "They share a device, so Smart, the computer, plays all their cards until they are back, and may finish the game without them. They will be told that you chose this.",
            )
          : t(
              "Smart, the computer, plays their cards until they take the seat back, and may finish the game without them. They will be told that you chose this.",
            )
      }
      confirmLabel={t("Let Smart play")}
      cancelLabel={t("Keep waiting")}
      onConfirm={() => send({ type: "stand_in", seat })}
    />
  );
}
