import { mdiLightbulbOutline, mdiSort, mdiUndo } from "@mdi/js";
import { settings, toggleSetting } from "../device/settings";
import { t } from "../i18n/translate";
import { isYourTurn } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { useSession } from "../session/context";
import { Icon } from "../ui/Icon";

/** The Undo, Hint and Sort buttons. */
export function HandTools({ state }: { state: State }) {
  const { notice, undo, askForHint } = useSession();
  function sort() {
    toggleSetting("sortIntoRuns");
    notice.value = settings.value.sortIntoRuns ? t("Sorted into runs.") : t("Sorted by rank.");
  }
  return (
    <>
      {state.undo !== "off" && (
        <button type="button" class="button" aria-disabled={!state.can_undo} onClick={undo}>
          <Icon path={mdiUndo} /> {t("Undo")}
        </button>
      )}
      {state.hints && (
        <button
          type="button"
          class="button"
          aria-disabled={!isYourTurn(state)}
          onClick={askForHint}
        >
          <Icon path={mdiLightbulbOutline} /> {t("Hint")}
        </button>
      )}
      <button type="button" class="button" onClick={sort}>
        <Icon path={mdiSort} /> {t("Sort")}
      </button>
    </>
  );
}
