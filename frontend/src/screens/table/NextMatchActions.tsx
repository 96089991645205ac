import { useMatch } from "../../features/match/match";
import { t } from "../../i18n/translate";
import { isAlone } from "../../protocol/selectors";
import type { State } from "../../protocol/types";

/** The buttons under the score once the match is over. */
export function NextMatchActions({ state }: { state: State }) {
  const { rematch, goToNextTable } = useMatch();
  return (
    <>
      {state.next_table ? (
        <button type="button" class="button primary" autofocus onClick={() => goToNextTable(state)}>
          {isAlone(state) ? t("Go to the new deal") : t("Join the rematch")}
        </button>
      ) : (
        state.you !== null &&
        state.ended_early !== "closed" && (
          <button type="button" class="button primary" autofocus onClick={rematch}>
            {isAlone(state) ? t("Play again") : t("Rematch")}
          </button>
        )
      )}
      <a class="button" href="/">
        {t("Home")}
      </a>
    </>
  );
}
