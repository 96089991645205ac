import { expect, test } from "vitest";
import { type KeyMoment, lineDoesNotFall, luckSentence } from "./review";

test("a note is explained where its own player's line rises or stays level", () => {
  const points = [0.3, 0.5, 0.495, 0.2].map((chance, turn) => ({
    step: 3 * turn,
    chances: [1 - chance, chance],
  }));
  const isExplained = (step: number) =>
    lineDoesNotFall(points, { step, last_step: step + 3, seat: 1 } as KeyMoment);
  expect([0, 3, 6].map(isExplained)).toEqual([true, true, false]);
});

test("the cards get a share of a result only if they pulled the same way as the play", () => {
  expect(luckSentence(-0.1, -0.4)).toBe("About 20% of the result was the cards.");
  expect(luckSentence(0.7, -0.2)).toBe("The cards decided it.");
  expect(luckSentence(0.2, -0.7)).toBe("The play decided it, in spite of the cards.");
  expect(luckSentence(0.3, -0.3)).toBe("The cards and the play evened out.");
});
