import { Dialog } from "../ui/Dialog";
import { Confetti } from "./Confetti";
import { type Lesson, page } from "./page";
import type { State } from "./types";

/** Whether the round, or the lesson, is over. A lesson's version is the number of steps done. */
export const isOver = (state: State) =>
  page.lesson
    ? state.version >= page.lesson.steps.length
    : ["scored", "finished"].includes(state.phase);

export function Coach({ lesson, state }: { lesson: Lesson; state: State }) {
  return (
    <section class="coach">
      <h2>
        {lesson.title}{" "}
        <span>
          Lesson {lesson.number} of {lesson.count}
        </span>
      </h2>
      <p role="status">{lesson.steps[state.version] ?? "Well done."}</p>
    </section>
  );
}

export function LessonEnd({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const isLast = lesson.number === lesson.count;
  return (
    <Dialog title={isLast ? "You are ready to play!" : "Well done"} onClose={onClose}>
      <p>{lesson.moral}</p>
      <div class="actions">
        <a class="button primary" href={isLast ? "/play/computer" : `/learn/${lesson.number + 1}`}>
          {isLast ? "Play the computer" : "Next lesson"}
        </a>
        <a class="button" href="/">
          Home
        </a>
      </div>
      {isLast && <Confetti />}
    </Dialog>
  );
}
