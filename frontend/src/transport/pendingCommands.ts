import type { Command, Frame } from "../protocol/types";
import { willBeRetried } from "./transport";

const RETRY_AFTER_MS = 1000;

/** The commands that await an answer. `transmit` sends one, and may be called for it many times. */
export function createPendingCommands(transmit: (command: Command) => void) {
  const pending = new Map<string, { command: Command; resolve: (answer: Frame) => void }>();
  return {
    isEmpty: () => pending.size === 0,
    ids: () => [...pending.keys()],
    all: () => [...pending.values()].map(({ command }) => command),
    find: (id: string | null) => pending.get(id ?? "")?.command,

    /** Sends a command, and resolves to its answer. */
    send(command: Command): Promise<Frame> {
      return new Promise((resolve) => {
        pending.set(command.id, { command, resolve });
        transmit(command);
      });
    },

    /** Sends them all again, oldest first, with the same ids. */
    resend(): void {
      for (const { command } of pending.values()) transmit(command);
    },

    /** Resolves the command that a frame answers, or retries it after an outage. */
    settle(frame: Frame): void {
      const id = frame.reply_to ?? "";
      const entry = pending.get(id);
      if (!entry) return;
      if (willBeRetried(frame)) {
        setTimeout(() => pending.has(id) && transmit(entry.command), RETRY_AFTER_MS);
      } else {
        pending.delete(id);
        entry.resolve(frame);
      }
    },
  };
}
