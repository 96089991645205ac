import { createPendingCommands } from "./pendingCommands";
import { createSocket } from "./socket";
import type { Transport } from "./transport";

/**
 * A live table. A command is sent until it is answered, and the server applies each id only once.
 */
export function createSocketTransport(path: string, socket = createSocket()): Transport {
  const pending = createPendingCommands(socket.send);
  return {
    status: socket.status,
    connect: (onFrame) =>
      socket.open(() => path, {
        onOpen: pending.resend,
        onFrame(frame) {
          onFrame(frame);
          pending.settle(frame);
        },
        isAwaitingAnswer: () => !pending.isEmpty(),
      }),
    send: pending.send,
    reconnect: socket.reconnect,
  };
}
