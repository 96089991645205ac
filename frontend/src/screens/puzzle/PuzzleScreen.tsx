import type { ReadonlySignal } from "@preact/signals";
import { Caption } from "../../board/Caption";
import { HandTools } from "../../board/HandTools";
import { PlayArea } from "../../board/PlayArea";
import { streakOn } from "../../features/streak/streak";
import { t, tn } from "../../i18n/translate";
import type { Puzzle } from "../../protocol/pages";
import { isRoundOver } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { Confetti } from "../../ui/Confetti";
import { Dialog } from "../../ui/Dialog";
import { CommonOverlays } from "../common/CommonOverlays";
import { ConnectedScreen } from "../common/ConnectedScreen";
import { PracticeMenu } from "../common/PracticeMenu";
import { TopBar } from "../common/TopBar";

interface Props {
  puzzle: Puzzle;
  wasHinted: ReadonlySignal<boolean>;
  onRestart: () => void;
}

export function PuzzleScreen({ puzzle, wasHinted, onRestart }: Props) {
  return (
    <ConnectedScreen>
      {(state) => (
        <PlayArea
          state={state}
          header={
            <>
              <TopBar />
              <Instructions puzzle={puzzle} state={state} />
            </>
          }
          caption={<Caption state={state} />}
          mainButton={
            <button
              type="button"
              class="button main"
              aria-disabled={!state.can_undo}
              onClick={onRestart}
            >
              {t("Start again")}
            </button>
          }
          tools={<HandTools state={state} />}
          emptyStockLabel={t("No drawing")}
          ending={{
            isReached: isRoundOver(state),
            buttonLabel: t("Go on"),
            dialog: (close) => <Solved puzzle={puzzle} wasHinted={wasHinted} onClose={close} />,
          }}
          overlays={<CommonOverlays state={state} menu={<PracticeMenu />} />}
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

function Instructions({ puzzle, state }: { puzzle: Puzzle; state: State }) {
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
          : t("Play every card in your hand, in one turn. The order matters.")}
      </p>
    </section>
  );
}

function Solved({
  puzzle,
  wasHinted,
  onClose,
}: Omit<Props, "onRestart"> & { onClose: () => void }) {
  const streak = tn(
    "Your streak is {count} day. There is a new puzzle tomorrow.",
    "Your streak is {count} days. There is a new puzzle tomorrow.",
    streakOn(puzzle.day),
  );
  return (
    <Dialog title={t("Solved!")} onClose={onClose}>
      {puzzle.isDaily && (
        <p>{wasHinted.value ? t("Solve it without a hint to add to your streak.") : streak}</p>
      )}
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
