import { signal } from "@preact/signals";
import { afterEach, expect, test, vi } from "vitest";
import type { ErrorFrame } from "../protocol/generated";
import { errorFrame, stateFrame } from "../protocol/testing";
import type { Command, Frame } from "../protocol/types";
import { createPracticeTransport } from "./practiceTransport";
import type { SocketListener } from "./socket";

afterEach(() => vi.useRealTimers());

const PLAY = { type: "play", card: "7H", to: "N" } as const;
const A: Command = { ...PLAY, id: "a", version: 0 };
const B: Command = { ...PLAY, id: "b", after: "a" };
const C: Command = { ...PLAY, id: "c", after: "b" };

/** A transport over a fake socket, whose server the test plays. */
function start() {
  const delivered: Frame[] = [];
  let sent: Command[] = [];
  let path = () => "";
  let listener: SocketListener;
  const reconnect = vi.fn();
  const transport = createPracticeTransport((stepsDone) => `/${stepsDone}`, {
    status: { online: signal(true), failures: signal(0), refusal: signal("") },
    open(...given) {
      [path, listener] = given;
    },
    send: (command) => sent.push(command),
    reconnect,
  });
  transport.connect((frame) => delivered.push(frame));
  const server = {
    path: () => path(),
    /** A new socket, which starts at this version. */
    open(version: number) {
      sent = [];
      listener.onOpen();
      listener.onFrame(stateFrame({ version }));
    },
    accept: (reply_to: string, version: number) =>
      listener.onFrame(stateFrame({ version, reply_to })),
    refuse: (id: string, code: ErrorFrame["code"]) => listener.onFrame(errorFrame(id, code)),
    /** The commands sent since this was last asked. */
    received: () => sent.splice(0),
  };
  server.open(0);
  return {
    transport,
    server,
    reconnect,
    repliesSeen: () => delivered.map((each) => each.reply_to),
  };
}

/** As `start`, with A and B accepted. */
function startWithTwoPlays() {
  const started = start();
  for (const [index, command] of [A, B].entries()) {
    started.transport.send(command);
    started.server.accept(command.id, index + 1);
  }
  return started;
}

test("a puzzle's plays are replayed unseen, and then the pending ones are sent", async () => {
  const { transport, server, repliesSeen } = startWithTwoPlays();
  const answer = transport.send(C);
  server.open(0);
  transport.send({ type: "hint", id: "h" });
  expect(server.received()).toEqual([A, B]);
  server.accept("a", 1);
  server.accept("b", 2);
  expect(server.received()).toEqual([C, { type: "hint", id: "h" }]);
  server.accept("c", 3);
  expect(await answer).toMatchObject({ version: 3 });
  expect(repliesSeen()).toEqual([null, "a", "b", "c"]);
});

test("a drop during the replay starts it again, and a refused play is never part of it", () => {
  const { transport, server } = startWithTwoPlays();
  transport.send(C);
  server.refuse("c", "illegal");
  server.open(0);
  server.accept("a", 1);
  server.open(0);
  expect(server.received()).toEqual([A, B]);
});

test("a lesson resumes by its path, and a chained play gets a version instead", () => {
  const { transport, server } = startWithTwoPlays();
  transport.send(C);
  expect(server.path()).toBe("/2");
  server.open(2);
  expect(server.received()).toEqual([{ ...C, after: null, version: 2 }]);
});

test("a restart forgets accepted and pending plays, and shows the first position", async () => {
  const { transport, server, reconnect, repliesSeen } = startWithTwoPlays();
  const answer = transport.send(C);
  transport.restart();
  expect(reconnect).toHaveBeenCalledOnce();
  expect(await answer).toMatchObject({ type: "error" });
  server.open(0);
  expect(server.received()).toEqual([]);
  expect(repliesSeen()).toEqual([null, "a", "b", "c", null]);
});

test("a replay that meets the rate limit waits, and goes on from there", () => {
  vi.useFakeTimers();
  const { server, reconnect } = startWithTwoPlays();
  server.open(0);
  server.received();
  server.accept("a", 1);
  server.refuse("b", "rate_limited");
  vi.runAllTimers();
  expect(server.received()).toEqual([B]);
  expect(reconnect).not.toHaveBeenCalled();
});

test("a replay that the server calls illegal restarts the puzzle", () => {
  const { server, reconnect } = startWithTwoPlays();
  server.open(0);
  server.refuse("a", "illegal");
  expect(reconnect).toHaveBeenCalledOnce();
});
