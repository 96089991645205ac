import type { ComponentChildren } from "preact";
import { endTurnLabel } from "../../board/EndTurnButton";
import { JokerChoice } from "../../board/JokerChoice";
import { LogDialog } from "../../features/log/LogDialog";
import { SettingsDialog } from "../../features/settings/SettingsDialog";
import { t } from "../../i18n/translate";
import { hasPlay } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { ConfirmDialog } from "./ConfirmDialog";

/** The dialogs that a table, a lesson and a puzzle all have. Each supplies its own menu. */
export function CommonOverlays({ state, menu }: { state: State; menu: ComponentChildren }) {
  const { overlay, endTurn } = useSession();
  const open = overlay.value;
  if (Array.isArray(open)) return <JokerChoice state={state} plays={open} />;
  if (open === "menu") return <>{menu}</>;
  if (open === "settings") return <SettingsDialog state={state} />;
  if (open === "log") return <LogDialog state={state} />;
  if (open !== "endTurn") return null;
  const warning = hasPlay(state) ? t("You can still play a card or move a pile.") : "";
  return (
    <ConfirmDialog
      title={t("End your turn?")}
      warning={`${aboutDrawing(state)} ${warning}`}
      confirmLabel={warning ? t("End it anyway") : endTurnLabel(state)}
      onConfirm={() => endTurn(true)}
    />
  );
}

/** For someone who has tapped the stock. */
function aboutDrawing({ stock, rules }: State): string {
  if (!stock) return t("There is nothing to draw.");
  return rules.draw === "end"
    ? t("You draw by ending your turn.")
    : t("You drew as your turn began.");
}
