import type { ErrorFrame } from "../protocol/generated";
import type { Command, Frame, State } from "../protocol/types";
import { createPendingCommands } from "./pendingCommands";
import { createSocket } from "./socket";
import { type Transport, willBeRetried } from "./transport";

const RATE_LIMIT_WAIT_MS = 2000;

export interface PracticeTransport extends Transport {
  /** Forgets every play, and goes back to the first position. */
  restart(): void;
}

/**
 * A lesson, a puzzle or a turn tried again. The server stores none of their plays, so this remembers the accepted commands.
 *
 * Each accepted command adds one to the version. A new socket's first state therefore says how
 * many of them the server has: all for a lesson, whose `path` carries the count, and none for a
 * puzzle. The rest are replayed, unseen by the session, and then the pending commands are sent.
 */
export function createPracticeTransport(
  path: (stepsDone: number) => string,
  socket = createSocket(),
): PracticeTransport {
  let accepted: Command[] = [];
  /** The version that the current socket began at. */
  let firstVersion = 0;
  /** The version that the current socket has reached, or null before its first state. */
  let serverVersion: number | null = null;
  let sessionHasState = false;
  let replayTimer: ReturnType<typeof setTimeout> | undefined;
  let deliver: (frame: Frame) => void = () => {};

  const isRestored = () => serverVersion === accepted.length;
  const pending = createPendingCommands((command) => {
    if (isRestored()) socket.send(rebased(command));
  });

  /** Puts a version in place of an `after` that names a command this socket has never seen. */
  function rebased(command: Command): Command {
    const skipped = accepted[firstVersion - 1];
    if (!skipped || !("after" in command) || command.after !== skipped.id) return command;
    return { ...command, after: null, version: firstVersion };
  }

  function replay(): void {
    for (const command of accepted.slice(serverVersion ?? 0)) socket.send(rebased(command));
  }

  function forgetSocket(): void {
    serverVersion = null;
    clearTimeout(replayTimer);
  }

  function receive(frame: Frame): void {
    if (frame.type === "state" && !isRestored()) receiveWhileRestoring(frame);
    else if (frame.type === "error" && accepted.some(({ id }) => id === frame.reply_to))
      replayRefused(frame);
    else forward(frame);
  }

  function receiveWhileRestoring(state: State): void {
    const isFirst = serverVersion === null;
    serverVersion = state.version;
    if (isFirst) firstVersion = state.version;
    if (!sessionHasState) {
      sessionHasState = true;
      deliver(state);
    }
    if (isRestored()) pending.resend();
    else if (isFirst) replay();
  }

  function replayRefused(error: ErrorFrame): void {
    // The commands sent behind a refused one are refused too, and tell nothing new.
    if (error.reply_to !== accepted[serverVersion ?? 0]?.id) return;
    if (error.code === "rate_limited" || willBeRetried(error)) {
      replayTimer = setTimeout(replay, RATE_LIMIT_WAIT_MS);
    } else {
      // The site was upgraded, and the position is no longer the one that these plays were made on.
      restart();
    }
  }

  function forward(frame: Frame): void {
    const command = pending.find(frame.reply_to);
    if (command && frame.type === "state") {
      accepted.push(command);
      serverVersion = accepted.length;
    }
    deliver(frame);
    pending.settle(frame);
  }

  function restart(): void {
    accepted = [];
    sessionHasState = false;
    forgetSocket();
    // Refuse what is unanswered, with no message, so that the session stops predicting it.
    for (const id of pending.ids())
      forward({ type: "error", reply_to: id, code: "illegal", message: "" });
    socket.reconnect();
  }

  return {
    status: socket.status,
    connect(onFrame) {
      deliver = onFrame;
      socket.open(() => path(accepted.length), {
        onOpen: forgetSocket,
        onFrame: receive,
        isAwaitingAnswer: () => !pending.isEmpty() || !isRestored(),
      });
    },
    send: pending.send,
    reconnect() {
      forgetSocket();
      socket.reconnect();
    },
    restart,
  };
}
