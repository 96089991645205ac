import type { ComponentChildren } from "preact";
import { HandTools } from "../../board/HandTools";
import { t } from "../../i18n/translate";
import type { Puzzle } from "../../protocol/pages";
import { isRoundOver } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { Button } from "../../ui/Button";
import { Confetti } from "../../ui/Confetti";
import { Dialog } from "../../ui/Dialog";
import { ConnectedScreen } from "../common/ConnectedScreen";
import { PracticeArea } from "../common/PracticeArea";

interface Props {
  puzzle: Puzzle;
  wasSolved: boolean;
  /** What is said of the streak once today's puzzle is solved. */
  streak: ComponentChildren;
  onRestart: () => void;
}

export function PuzzleScreen(props: Props) {
  return (
    <ConnectedScreen>
      {(state) => (
        <PracticeArea
          state={state}
          instructions={<Instructions {...props} state={state} />}
          mainButton={
            <Button class="main" aria-disabled={!state.can_undo} onClick={props.onRestart}>
              {t("Start again")}
            </Button>
          }
          tools={<HandTools state={state} />}
          emptyStockLabel={t("No drawing")}
          ending={{
            isReached: isRoundOver(state),
            buttonLabel: t("Go on"),
            dialog: (close) => <Solved {...props} onClose={close} />,
          }}
        />
      )}
    </ConnectedScreen>
  );
}

const difficulty = ({ grade }: Puzzle) =>
  ({
    easy: t("Difficulty: easy"),
    medium: t("Difficulty: medium"),
    hard: t("Difficulty: hard"),
  })[grade];

function Instructions({ puzzle, wasSolved, state }: Props & { state: State }) {
  const isStuck = state.phase === "playing" && state.hand.length > 0 && !state.legal.length;
  return (
    <section class="coach">
      <h2>
        {puzzle.isDaily ? t("Today’s puzzle") : t("Puzzle {number}", { number: puzzle.number })}{" "}
        <span>{difficulty(puzzle)}</span>
      </h2>
      <p role="status">
        {isStuck
          ? t("Stuck! Undo, or start again.")
          : wasSolved
            ? t("Solved! You can play it again for fun.")
            : t("Play every card in your hand, in one turn. The order matters.")}
      </p>
    </section>
  );
}

function Solved({ puzzle, streak, onClose }: Props & { onClose: () => void }) {
  return (
    <Dialog title={t("Solved!")} onClose={onClose}>
      {puzzle.isDaily && streak}
      <div class="actions">
        <a class="button primary" href={`/puzzles/${puzzle.next}`}>
          {t("Another puzzle")}
        </a>
        <a class="button" href="/">
          {t("Home")}
        </a>
      </div>
      <Confetti />
    </Dialog>
  );
}
