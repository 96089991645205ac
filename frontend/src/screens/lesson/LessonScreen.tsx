import { useEffect } from "preact/hooks";
import { noteLessonDone } from "../../device/lessonsDone";
import { t } from "../../i18n/translate";
import type { Lesson } from "../../protocol/pages";
import type { State } from "../../protocol/types";
import { Confetti } from "../../ui/Confetti";
import { Dialog } from "../../ui/Dialog";
import { ConnectedScreen } from "../common/ConnectedScreen";
import { PracticeArea } from "../common/PracticeArea";

export function LessonScreen({ lesson }: { lesson: Lesson }) {
  return (
    <ConnectedScreen>
      {(state) => (
        <PracticeArea
          state={state}
          instructions={<Instructions lesson={lesson} state={state} />}
          ending={{
            // A lesson's version is the number of steps done.
            isReached: state.version >= lesson.steps.length,
            buttonLabel: t("Go on"),
            dialog: (close) => <LessonEnd lesson={lesson} onClose={close} />,
          }}
        />
      )}
    </ConnectedScreen>
  );
}

function Instructions({ lesson, state }: { lesson: Lesson; state: State }) {
  const isDone = state.version >= lesson.steps.length;
  useEffect(() => void (isDone && noteLessonDone(lesson.number)), [isDone]);
  const place = { number: lesson.place, total: lesson.count };
  return (
    <section class="coach">
      <h2>
        {lesson.title}{" "}
        <span>
          {lesson.course === "rules"
            ? t("Lesson {number} of {total}", place)
            : t("Strategy {number} of {total}", place)}
        </span>
      </h2>
      <p role="status">{lesson.steps[state.version] ?? t("Well done.")}</p>
    </section>
  );
}

function LessonEnd({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const isLast = lesson.place === lesson.count;
  return (
    <Dialog
      title={isLast && lesson.course === "rules" ? t("You are ready to play!") : t("Well done")}
      onClose={onClose}
    >
      <p>{lesson.moral}</p>
      <div class="actions">
        <a class="button primary" href={isLast ? "/play/computer" : `/learn/${lesson.next}`}>
          {isLast ? t("Play the computer") : t("Next lesson")}
        </a>
        <a class="button" href={isLast && lesson.next ? `/learn/${lesson.next}` : "/learn"}>
          {isLast && lesson.next ? t("Learn some strategy") : t("All lessons")}
        </a>
      </div>
      {isLast && <Confetti />}
    </Dialog>
  );
}
