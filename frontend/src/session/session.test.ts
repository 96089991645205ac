import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import type { Play } from "../protocol/generated";
import { errorFrame, stateFrame } from "../protocol/testing";
import type { Command, Frame, State } from "../protocol/types";
import { createSession } from "./session";

const RED_7: Play = { type: "play", card: "7H", to: "N" };
const BLACK_6: Play = { type: "play", card: "6S", to: "N" };

/** A session over a transport that only records commands, and delivers the frames it is given. */
function start(first = stateFrame(), online = true) {
  const sent: Command[] = [];
  const reconnect = vi.fn();
  let deliver: (frame: Frame) => void = () => {};
  const session = createSession({
    status: { online: signal(online), failures: signal(0), refusal: signal("") },
    connect(onFrame) {
      deliver = onFrame;
    },
    send: (command) => new Promise(() => sent.push(command)),
    reconnect,
  });
  deliver(first);
  return { session, sent, deliver, reconnect, idOf: (index: number) => sent[index]?.id ?? "" };
}

test("a play shows before its answer, and the next one chains onto it", () => {
  const { session, sent, idOf } = start(stateFrame({ version: 4 }));
  session.tap({ card: "7H" });
  session.tap({ pile: "N" });
  session.play(BLACK_6);
  expect(session.state.value?.piles.N).toEqual(["8C", "7H", "6S"]);
  expect(session.confirmed.value?.piles.N).toEqual(["8C"]);
  expect(sent).toMatchObject([
    { ...RED_7, version: 4 },
    { ...BLACK_6, after: idOf(0) },
  ]);
});

test("refused plays go back, and the first reason stays", () => {
  const { session, deliver, idOf } = start();
  session.play(RED_7);
  session.play(BLACK_6);
  deliver(errorFrame(idOf(0), "illegal", "The reason."));
  deliver(errorFrame(idOf(1), "stale", "The table has changed."));
  expect(session.state.value?.hand).toEqual(["7H", "6S"]);
  expect(session.notice.value).toBe("The reason.");
});

test("a play stays on show through an outage", () => {
  const { session, deliver, idOf } = start();
  session.play(RED_7);
  deliver(errorFrame(idOf(0), "unavailable"));
  expect(session.state.value?.hand).toEqual(["6S"]);
});

test("a tap that can lead nowhere is explained, and nothing is sent", () => {
  const { session, sent, deliver } = start();
  session.tap({ card: "6S" });
  expect(session.notice.value).toBe("The black 6 fits nowhere just now.");
  deliver(stateFrame({ version: 1, turn: 1, legal: [] }));
  session.tap({ card: "7H" });
  expect(session.notice.value).toMatch(/^It’s .Sam.’s turn/);
  expect(sent).toEqual([]);
});

test("a shared device covers each hand until it is asked for", () => {
  const { session, deliver } = start(stateFrame({ yours: [0, 1] }));
  expect(session.state.value?.hand).toEqual([]);
  session.uncover();
  expect(session.state.value?.hand).toEqual(["7H", "6S"]);
  deliver(stateFrame({ version: 1, yours: [0, 1], you: 1, turn: 1 }));
  expect(session.state.value?.hand).toEqual([]);
});

test("what happened while the connection was down becomes the next state's events", () => {
  const { session, deliver } = start(stateFrame({ history: [{ type: "deal", first: 0 }] }));
  const missed = { type: "end", seat: 0, passed: false } as const;
  deliver(stateFrame({ version: 1, history: [{ type: "deal", first: 0 }, missed] }));
  expect(session.state.value?.events).toEqual([missed]);
});

test("losing the seat reconnects, and touches no other session", () => {
  const [{ deliver, reconnect }, other] = [start(), start()];
  deliver(stateFrame({ version: 1, you: null, yours: [] }));
  expect(reconnect).toHaveBeenCalledOnce();
  expect(other.session.state.value?.you).toBe(0);
});

test("the news of a lost seat outlasts other changes to the waiting room", () => {
  const { session, deliver } = start(stateFrame({ phase: "waiting" }));
  const unseated = { phase: "waiting" as const, you: null, yours: [] };
  deliver(stateFrame({ ...unseated, version: 1 }));
  deliver(stateFrame({ ...unseated, version: 2 }));
  expect(session.notice.value).toBe("You no longer have a seat here.");
  deliver(stateFrame({ phase: "waiting", version: 3 }));
  expect(session.notice.value).toBe("");
});

test("on a shared device End turn covers the hand at once, and a refusal does not uncover it", () => {
  const { session, deliver, idOf } = start(stateFrame({ yours: [0, 1] }));
  session.uncover();
  expect(session.state.value?.hand).toHaveLength(2);
  session.endTurn();
  session.uncover();
  expect(session.state.value).toMatchObject({ hand: [], you: 1, turn: 1 });
  deliver(errorFrame(idOf(0), "stale"));
  expect([session.isCovered.value, session.state.value?.hand]).toEqual([true, []]);
});

test.each([
  [true, 2],
  [false, 1],
])("an undo that can't be shown is not queued behind another (online: %s)", (online, count) => {
  const history: State["history"] = [
    { type: "end", seat: 0, passed: false },
    { type: "end", seat: 1, passed: false },
    { type: "play", seat: 0, card: "8C", to: "N" },
  ];
  const { session, sent } = start(stateFrame({ can_undo: true, history }), online);
  for (let tap = 0; tap < 4; tap++) session.undo();
  expect(sent).toHaveLength(count);
  expect(session.notice.value.includes("once you are connected")).toBe(!online);
});
