import { takeStored, writeStored } from "../device/storage";
import { t } from "../i18n/translate";
import type { Command, Frame } from "../protocol/types";
import { createPendingCommands } from "./pendingCommands";
import { createSocket } from "./socket";
import { type Transport, willBeRetried } from "./transport";

const isPlay = ({ type }: Command) => ["play", "move", "end", "undo"].includes(type);

/**
 * A live table. A command is sent until it is answered, and the server applies each id only once.
 * Plays that are unanswered when the page is left are sent when it is next opened.
 */
export function createSocketTransport(path: string, socket = createSocket()): Transport {
  const pending = createPendingCommands(socket.send);
  const key = `kings-corner-unsent:${path}`;
  const leftOver = takeStored<Command[]>(key, []);
  let hasSaved = false;

  function saveUnsent(): void {
    const plays = pending.all().filter(isPlay);
    if (plays.length) writeStored(key, plays);
    else if (hasSaved) takeStored(key, null);
    hasSaved = plays.length > 0;
  }

  function explained(frame: Frame): Frame {
    const isLeftOver = leftOver.some(({ id }) => id === frame.reply_to);
    if (!isLeftOver || frame.type !== "error" || willBeRetried(frame)) return frame;
    return { ...frame, message: t("The play that you made while offline came too late.") };
  }

  return {
    status: socket.status,
    connect(onFrame) {
      for (const command of leftOver) pending.send(command);
      addEventListener("pagehide", saveUnsent);
      // A phone may close a hidden page with no further event.
      document.addEventListener("visibilitychange", saveUnsent);
      socket.open(() => path, {
        onOpen: pending.resend,
        onFrame(frame) {
          onFrame(explained(frame));
          pending.settle(frame);
          if (hasSaved) saveUnsent();
        },
        isAwaitingAnswer: () => !pending.isEmpty(),
      });
    },
    send: pending.send,
    reconnect: socket.reconnect,
  };
}
