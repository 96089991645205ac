import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { winsTally } from "../../text/results";
import { Dialog } from "../../ui/Dialog";
import { ScoreSheet } from "./ScoreSheet";

/** How the match stands, and the group's wins, at any time. */
export function ScoreSheetDialog({ state }: { state: State }) {
  const { closeOverlay } = useSession();
  return (
    <Dialog title={t("Score sheet")} class="score-sheet" onClose={closeOverlay}>
      <section class="scrolls" tabindex={0} aria-label={t("Scores")}>
        {state.scoring.one_round ? <p>{state.scoring.goal}</p> : <ScoreSheet state={state} />}
        {state.games > 0 && <p class="tally">{winsTally(state)}</p>}
      </section>
    </Dialog>
  );
}
