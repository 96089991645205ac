import type { ComponentChildren } from "preact";
import { t } from "../../i18n/translate";
import { hasWon } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { howItEnded, resultHeadline, winsTally } from "../../text/results";
import { Confetti } from "../../ui/Confetti";
import { Dialog } from "../../ui/Dialog";
import { ScoreSheet } from "./ScoreSheet";
import { ShownHands, Workings } from "./ShownHands";
import { Winners } from "./Winners";

interface Props {
  state: State;
  onClose: () => void;
  children: ComponentChildren;
}

/** The end of a round: who won and how, the hands, the sheet and the arithmetic. */
export function ResultDialog({ state, onClose, children }: Props) {
  return (
    <Dialog
      title={resultHeadline(state)}
      picture={<Winners state={state} />}
      class="score"
      onClose={onClose}
    >
      <p class="how">{howItEnded(state)}</p>
      <section class="scrolls" tabindex={0} aria-label={t("Hands and scores")}>
        <ShownHands state={state} />
        {!state.scoring.one_round && state.results.length > 0 && <ScoreSheet state={state} />}
        {state.phase === "finished" && state.games > 1 && <p class="tally">{winsTally(state)}</p>}
        <Workings state={state} />
      </section>
      {children}
      {hasWon(state) && <Confetti />}
    </Dialog>
  );
}
