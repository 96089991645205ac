import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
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
        <button
          type="button"
          class="button primary"
          onClick={() => {
            closeOverlay();
            onConfirm();
          }}
        >
          {confirmLabel}
        </button>
        <button type="button" class="button" autofocus onClick={closeOverlay}>
          {cancelLabel ?? t("Keep playing")}
        </button>
      </div>
    </Dialog>
  );
}

export function NewDealDialog({
  isLoss,
  onConfirm,
}: {
  isLoss?: boolean;
  onConfirm: () => unknown;
}) {
  return (
    <ConfirmDialog
      title={t("Deal a new game?")}
      warning={
        isLoss
          ? t("The game you are playing ends now, and counts as a loss.")
          : t("The game you are playing ends now, with no winner.")
      }
      confirmLabel={t("New deal")}
      onConfirm={onConfirm}
    />
  );
}
