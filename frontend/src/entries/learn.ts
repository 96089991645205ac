/** Shows which lessons are done, and leads to the first that is not. */

import { lessonsDone } from "../device/lessonsDone";
import { t } from "../i18n/translate";

const lessons = [...document.querySelectorAll<HTMLAnchorElement>("[data-lesson]")];
const button = document.getElementById("next-lesson") as HTMLAnchorElement;

function showProgress(): void {
  const done = lessons.filter(({ dataset }) => lessonsDone().includes(Number(dataset.lesson)));
  const next = lessons.find((lesson) => !done.includes(lesson));
  for (const lesson of lessons) {
    lesson.querySelector(".done")?.toggleAttribute("hidden", !done.includes(lesson));
    if (lesson === next) lesson.setAttribute("aria-current", "step");
    else lesson.removeAttribute("aria-current");
  }
  if (!done.length) return;
  document.querySelector("progress")?.setAttribute("value", String(done.length / lessons.length));
  document
    .getElementById("lessons-done")
    ?.replaceChildren(
      t("Lessons done: {done} of {total}", { done: done.length, total: lessons.length }),
    );
  button.href = next?.href ?? "/play/computer";
  button.textContent = next ? t("Next lesson") : t("Play the computer");
}

showProgress();
// Going back from a lesson can bring back this page as it was.
addEventListener("pageshow", showProgress);
