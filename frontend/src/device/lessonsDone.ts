/** Which lessons have been finished. The device keeps that, since a lesson needs no user. */

import { readStored, writeStored } from "./storage";

const KEY = "kings-corner-lessons-done";

export const lessonsDone = () => readStored<number[]>(KEY, []);

export const noteLessonDone = (number: number) =>
  writeStored(KEY, [...new Set([...lessonsDone(), number])]);
