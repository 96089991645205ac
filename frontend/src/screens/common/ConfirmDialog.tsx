import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";

interface Props {
  title: string;
  warning: string;
  confirmLabel: string;
  cancelLabel?: string;
  onConfirm: () => unknown;
}

export function ConfirmDialog({ title, warning, confirmLabel, cancelLabel, onConfirm }: Props) {
  const { closeOverlay } = useSession();
  return (
    <Dialog title={title} onClose={closeOverlay}>
      <p>{warning}</p>
      <div class="actions">
        <Button
          class="primary"
          onClick={() => {
            closeOverlay();
            onConfirm();
          }}
        >
          {confirmLabel}
        </Button>
        <Button autofocus onClick={closeOverlay}>
          {cancelLabel ?? t("Keep playing")}
        </Button>
      </div>
    </Dialog>
  );
}

/** What it means to stop a match, or to deal again in the middle of one. */
export function endingWarning({ if_ended_now, seats, you }: State): string {
  if (if_ended_now === "win")
    return seats[you ?? -1]?.had_turn
      ? t("The others have left, so the game ends now and you win.")
      : t("The others have left, so you win. Play a turn first if you want it in your record.");
  return if_ended_now === "loss"
    ? t("The game you are playing ends now, and counts as a loss.")
    : t("The game you are playing ends now, with no winner.");
}

export function NewDealDialog({ state, onConfirm }: { state: State; onConfirm: () => unknown }) {
  const words = { title: t("Deal a new game?"), confirmLabel: t("New deal") };
  return <ConfirmDialog {...words} warning={endingWarning(state)} onConfirm={onConfirm} />;
}
