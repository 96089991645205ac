import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { GameEvent, State } from "../../protocol/types";
import { createReplayTransport } from "../../transport/replayTransport";
import { createPlayback } from "./playback";
import type { NotedTurn } from "./review";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const end = (seat: number): GameEvent[] => [{ type: "end", seat, passed: false }];
const play = (seat: number, card: string): GameEvent[] => [{ type: "play", seat, card, to: "N" }];

const NOTE: NotedTurn = {
  step: 0,
  last_step: 2,
  seat: 0,
  plays: [
    { type: "move", from: "E", to: "N" },
    { type: "play", card: "X1", to: "E", as: "9S" },
  ],
  better: ["Move", "Play", "Stop"],
};

function open() {
  const open_hands = [["6H", "X1"], ["5S"]];
  const transport = createReplayTransport([
    { turn: 0, events: [{ type: "deal", first: 0 }], piles: { N: ["7S"], E: ["6D"] }, open_hands },
    { events: play(0, "6H"), piles: { N: ["7S", "6H"], E: ["6D"] } },
    { turn: 1, events: end(0) },
    { turn: 0, events: end(1) },
    { turn: 1, events: end(0) },
    { turn: null, events: play(1, "5S") },
  ]);
  const shown: State[] = [];
  transport.connect((frame) => shown.push(frame as State));
  return { playback: createPlayback(transport, 0), board: () => shown.at(-1) as State };
}

test("the list has each turn with its cards, and the keys go from one to the next", () => {
  const { playback } = open();
  expect(playback.turns.map(({ step, seat, laid }) => [step, seat, laid.length])).toEqual([
    [0, 0, 1],
    [2, 1, 0],
    [3, 0, 0],
    [4, 1, 1],
  ]);
  const stepAfter = (distance: -1 | 1) => {
    playback.turnBy(distance);
    return playback.step.value;
  };
  expect(([1, 1, 1, 1, 1, -1, -1] as const).map(stepAfter)).toEqual([2, 3, 4, 5, 5, 4, 3]);
});

test("a better turn plays to its end, and never runs on into the real round", () => {
  const { playback, board } = open();
  playback.playLine(playback.lineOf(NOTE, true));
  vi.runAllTimers();
  playback.stepBy(1);
  expect([playback.step.value, playback.place.value]).toEqual([0, 3]);
  expect(board().piles).toEqual({ N: ["7S", "6D"], E: ["X1=9S"] });
  expect(board().open_hands).toEqual([["6H"], ["5S"]]);
  playback.goTo(0);
  expect([playback.line.value, board().piles]).toEqual([null, { N: ["7S"], E: ["6D"] }]);
});

test("the turn as played stops with its note still on show, and the round goes on from it", () => {
  const { playback } = open();
  playback.playLine(playback.lineOf(NOTE, false));
  vi.runAllTimers();
  expect([playback.step.value, playback.turnIndex.value]).toEqual([2, 0]);
  playback.playOrPause();
  vi.runAllTimers();
  expect([playback.step.value, playback.line.value]).toEqual([5, null]);
});
