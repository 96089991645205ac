import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { settings } from "../../device/settings";
import type { SeatFrame } from "../../protocol/generated";
import { stateFrame } from "../../protocol/testing";
import type { Frame, GameEvent, State } from "../../protocol/types";
import { createSession } from "../../session/session";
import { readAloud } from "./readAloud";

const ROSA = stateFrame().seats[0] as SeatFrame;
const WITH_PIP = [ROSA, { ...ROSA, name: "Pip", kind: "easy" as const }];
const WITH_SAM = [ROSA, { ...ROSA, name: "Sam" }];
const HINT = { type: "hint", action: { type: "play", card: "7H", to: "N" }, message: "Play it." };

const play = (seat: number, card: string): GameEvent => ({ type: "play", seat, card, to: "N" });
const end = (seat: number): GameEvent => ({ type: "end", seat, passed: false });
const DRAW: GameEvent = { type: "draw", seat: 0, count: 1, cards: ["KS"], forced: false };

/** A table with a voice that goes on speaking until `finish` is called. */
function start(table: Partial<State>) {
  settings.value = { ...settings.value, readAloud: true };
  let deliver: (frame: Frame) => void = () => {};
  const session = createSession({
    status: { online: signal(true), failures: signal(0), refusal: signal("") },
    connect(onFrame) {
      deliver = onFrame;
    },
    send: async () => HINT as Frame,
    reconnect() {},
  });
  const voice = { said: [] as string[], onEnd: null as (() => void) | null };
  readAloud(session, {
    say(text, onEnd) {
      voice.said.push(text.replace(/[\u2068\u2069]/g, ""));
      voice.onEnd = onEnd;
    },
    stop() {
      voice.onEnd = null;
    },
  });
  let version = 0;
  const happen = (turn: number, events: GameEvent[], more: Partial<State> = {}) =>
    deliver(stateFrame({ ...table, version: ++version, turn, events, ...more }));
  function finish(): void {
    const { onEnd } = voice;
    voice.onEnd = null;
    onEnd?.();
  }
  happen(0, []);
  finish();
  return { session, voice, happen, finish };
}

test("plays that come faster than speech are summed up, and none is left to say later", () => {
  const { voice, happen, finish } = start({ seats: WITH_PIP });
  happen(1, [DRAW, end(0)]);
  for (const card of ["7D", "6C", "5H"]) happen(1, [play(1, card)]);
  happen(0, [end(1)]);
  finish();
  finish();
  expect(voice.said).toEqual([
    "Your turn.",
    "You drew the black king. Pip’s turn.",
    "Pip played 3 cards. Your turn.",
  ]);
});

test("a drawn card is not named where another player could hear", () => {
  const { voice, happen } = start({ seats: WITH_SAM });
  happen(1, [DRAW, end(0)]);
  expect(voice.said.at(-1)).toBe("You drew a card. Sam’s turn.");
});

test("a hint cuts in, and stops when the shared phone is passed on", async () => {
  const { session, voice, happen } = start({ seats: WITH_SAM, yours: [0, 1] });
  session.uncover();
  happen(0, [play(0, "7D")]);
  await session.askForHint();
  expect(voice.said.at(-1)).toBe("Play it.");
  happen(1, [end(0), { ...DRAW, seat: 1 } as GameEvent], { you: 1 });
  expect(voice.said.at(-1)).toBe("Sam drew a card. Sam’s turn.");
});

test("turning it off stops the voice, and what happened meanwhile is never said", () => {
  const { voice, happen } = start({ seats: WITH_PIP });
  happen(0, [play(0, "7D")]);
  settings.value = { ...settings.value, readAloud: false };
  expect(voice.onEnd).toBeNull();
  happen(1, [end(0), play(1, "6C")]);
  settings.value = { ...settings.value, readAloud: true };
  expect(voice.said.slice(2)).toEqual(["Pip’s turn."]);
});
