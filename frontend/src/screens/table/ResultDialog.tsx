import type { ComponentChildren } from "preact";
import { t } from "../../i18n/translate";
import { hasWon, winnersOf } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { howItEnded, resultHeadline, winsTally } from "../../text/results";
import { Avatar } from "../../ui/Avatar";
import { artUrl } from "../../ui/art";
import { Confetti } from "../../ui/Confetti";
import { Dialog } from "../../ui/Dialog";
import { ScoreSheet } from "./ScoreSheet";
import { ShownHands, Workings } from "./ShownHands";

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

/** A crown marks the winner of a round, and a trophy that of a match of several. */
function Winners({ state }: { state: State }) {
  const prize = state.winners && !state.scoring.one_round ? "trophy" : "crown";
  return (
    <div class="winners">
      {winnersOf(state).map((seat) => (
        <span key={seat}>
          <Avatar face={state.seats[seat]?.face} />
          <img class={prize} src={artUrl(`${prize}.svg`)} alt="" />
        </span>
      ))}
    </div>
  );
}
