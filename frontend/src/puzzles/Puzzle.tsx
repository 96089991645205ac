import { effect, signal } from "@preact/signals";
import { Confetti } from "../table/Confetti";
import { type Puzzle, page } from "../table/page";
import { confirmed, hint } from "../table/store";
import type { State } from "../table/types";
import { count } from "../table/words";
import { Dialog } from "../ui/Dialog";
import { noteSolved, streakOn } from "./streak";

const wasHinted = signal(false);

effect(() => {
  if (hint.value) wasHinted.value = true;
  const isSolved = confirmed.value?.phase === "finished";
  if (page.puzzle?.isDaily && isSolved && !wasHinted.peek()) noteSolved(page.puzzle.day);
});

export function Task({ puzzle, state }: { puzzle: Puzzle; state: State }) {
  const isStuck = state.phase === "playing" && state.hand.length > 0 && !state.legal.length;
  return (
    <section class="coach">
      <h2>
        {puzzle.isDaily ? "Today’s puzzle" : `Puzzle ${puzzle.number}`}{" "}
        <span>Difficulty: {puzzle.grade}</span>
      </h2>
      <p role="status">
        {isStuck
          ? "Stuck! Undo, or start again."
          : "Play every card in your hand, in one turn. The order matters."}
      </p>
    </section>
  );
}

export function Solved({ puzzle, onClose }: { puzzle: Puzzle; onClose: () => void }) {
  const streak = `Your streak is ${count(streakOn(puzzle.day), "day")}. There is a new puzzle tomorrow.`;
  return (
    <Dialog title="Solved!" onClose={onClose}>
      {puzzle.isDaily && (
        <p>{wasHinted.value ? "Solve it without a hint to add to your streak." : streak}</p>
      )}
      <div class="actions">
        <a class="button primary" href={`/puzzles/${puzzle.next}`}>
          Another puzzle
        </a>
        <a class="button" href="/">
          Home
        </a>
      </div>
      <Confetti />
    </Dialog>
  );
}
