import { expect, test } from "vitest";
import { type KeyMoment, lineDoesNotFall } from "./review";

test("a note is explained where its own player's line rises or stays level", () => {
  const points = [0.3, 0.5, 0.495, 0.2].map((chance, turn) => ({
    step: 3 * turn,
    chances: [1 - chance, chance],
  }));
  const isExplained = (step: number) =>
    lineDoesNotFall(points, { step, last_step: step + 3, seat: 1 } as KeyMoment);
  expect([0, 3, 6].map(isExplained)).toEqual([true, true, false]);
});
