import { mdiLightbulbOutline, mdiSort, mdiUndo } from "@mdi/js";
import { settings, toggleSetting } from "../device/settings";
import { t } from "../i18n/translate";
import { isYourTurn } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { useSession } from "../session/context";
import { Button } from "../ui/Button";
import { forgetOwnOrder } from "./handOrder";

/** The Undo, Hint and Sort buttons. */
export function HandTools({ state }: { state: State }) {
  const { notice, undo, askForHint } = useSession();
  function sort() {
    if (!forgetOwnOrder(state)) toggleSetting("sortIntoRuns");
    notice.value = settings.value.sortIntoRuns ? t("Sorted into runs.") : t("Sorted by rank.");
  }
  return (
    <>
      {state.undo !== "off" && (
        <Button icon={mdiUndo} aria-disabled={!state.can_undo} onClick={undo}>
          {t("Undo")}
        </Button>
      )}
      {state.hints && (
        <Button icon={mdiLightbulbOutline} aria-disabled={!isYourTurn(state)} onClick={askForHint}>
          {t("Hint")}
        </Button>
      )}
      <Button icon={mdiSort} onClick={sort}>
        {t("Sort")}
      </Button>
    </>
  );
}
