import { createSocket } from "./socket";
import type { Transport } from "./transport";

/** Time to see who won, however soon someone asks for a rematch. */
const RESULT_MS = 4000;

/**
 * Watches a table, and then each rematch. The page stays, since a new one would leave the full
 * screen and, in Safari, let the screen sleep.
 */
export function createTelevisionTransport(firstShown: string): Transport {
  const socket = createSocket();
  let code = firstShown;
  let isMoving = false;

  function moveTo(next: string): void {
    isMoving = true;
    setTimeout(() => {
      [code, isMoving] = [next, false];
      socket.reconnect();
    }, RESULT_MS);
  }

  return {
    status: socket.status,
    connect(onFrame) {
      socket.open(() => `/ws/tables/${code}/tv`, {
        onOpen() {},
        onFrame(frame) {
          onFrame(frame);
          if (frame.type === "state" && frame.next_table && !isMoving) moveTo(frame.next_table);
        },
        isAwaitingAnswer: () => false,
      });
    },
    send: () => Promise.reject(new Error("A television only watches.")),
    reconnect: socket.reconnect,
  };
}
