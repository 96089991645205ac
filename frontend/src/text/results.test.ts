import { expect, test } from "vitest";
import type { SeatFrame } from "../protocol/generated";
import { stateFrame } from "../protocol/testing";
import type { State } from "../protocol/types";
import { howItEnded, resultHeadline } from "./results";

/** The viewer's seat has just gone out. */
function ended(own: Partial<SeatFrame>, changes: Partial<State> = {}): State {
  const [you, other] = stateFrame().seats as [SeatFrame, SeatFrame];
  return stateFrame({
    phase: "finished",
    result: { winners: [0], blocked: false, points: [0, 3] },
    winners: [0],
    seats: [{ ...you, had_turn: true, ...own }, other],
    ...changes,
  });
}

test("a turn that Smart played is not said to be the player's", () => {
  expect(howItEnded(ended({ won: true }))).toBe("You played your last card.");
  expect(howItEnded(ended({ won: true, missed_turns: 1 }))).toBe("Smart played your last card.");
});

test("a table that is closed between rounds says nothing of the totals", () => {
  const state = ended({}, { ended_early: "closed", winners: [] });
  expect(resultHeadline(state)).toBe("An admin closed this table");
  expect(howItEnded(state)).toBe("");
});

test("a player who lost their seat to the clock is told that it is a loss", () => {
  const state = ended({ stand_in: true }, { your_outcome: { ending: "left", counts: true } });
  expect(howItEnded(state)).toContain("a loss for you");
});

test("a tournament's table that is ended in a tie does not say that anyone left", () => {
  const seats = stateFrame().seats.map((seat) => ({ ...seat, won: true }));
  const state = ended({}, { run_by: "tournament", ended_early: "stopped", seats, winners: [0, 1] });
  expect(howItEnded(state)).toMatch(/^The organizer ended the round/);
});

test("a latecomer is not told of the loss of the player whose seat they took", () => {
  const outcomes: State["outcomes"] = [{ seat: 0, ending: "left", place: 2, won: false }];
  const state = ended({}, { ended_early: "stopped", winners: [], outcomes });
  expect(howItEnded(state)).toBe(
    "The host stopped the match early, so it counts only for those who left.",
  );
});
