/** Lets a lesson, a puzzle or a turn tried again outlast a reload. Only the device keeps its plays. */

import { randomId } from "../device/randomId";
import { readStored, writeStored } from "../device/storage";
import type { Command, State } from "../protocol/types";
import type { Transport } from "./transport";

const KEY = "kings-corner-practice";
const MOST_KEPT = 10;

type Play = Extract<Command, { type: "play" | "move" }>;

const everyExercise = () => readStored<[name: string, plays: Play[]][]>(KEY, []);

function store(name: string, plays: Play[]): void {
  const others = everyExercise().filter(([each]) => each !== name);
  writeStored(KEY, plays.length ? [[name, plays], ...others].slice(0, MOST_KEPT) : others);
}

/**
 * Makes the kept plays again, one by one, when the first state comes. They are forgotten once the
 * exercise is over, which a lesson is after its `steps`.
 */
export function keepPlays(transport: Transport, name: string, steps = Infinity): Transport {
  const unanswered = new Map<string, Command>();
  let plays: Play[] = [];
  let toRestore: Play[] | undefined;

  function send(command: Command) {
    unanswered.set(command.id, command);
    return transport.send(command).finally(() => unanswered.delete(command.id));
  }

  async function restore(): Promise<void> {
    toRestore = everyExercise().find(([each]) => each === name)?.[1] ?? [];
    for (let version = 0, play = toRestore[0]; play; version++, play = toRestore[0]) {
      const answer = await send({ ...play, id: randomId(), after: null, version });
      // A refusal means that the player got in first, or that an upgrade changed the position.
      toRestore = answer.type === "state" ? toRestore.slice(1) : [];
    }
    store(name, plays);
  }

  function note(state: State, command: Command | undefined): void {
    if (command?.type === "play" || command?.type === "move") plays.push(command);
    else if (command?.type === "undo") plays.pop();
    else if (command || state.version === 0) plays = [];
    if (state.phase !== "playing" || state.version >= steps) plays = [];
    if (!toRestore) restore();
    else if (!toRestore.length) store(name, plays);
  }

  return {
    status: transport.status,
    reconnect: () => transport.reconnect(),
    send,
    connect: (onFrame) =>
      transport.connect((frame) => {
        onFrame(frame);
        if (frame.type === "state") note(frame, unanswered.get(frame.reply_to ?? ""));
      }),
  };
}
