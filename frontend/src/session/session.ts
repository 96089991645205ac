import { batch } from "@preact/signals";
import type { Frame } from "../protocol/types";
import type { Transport } from "../transport/transport";
import { createActions } from "./actions";
import { createStore } from "./store";

export type Session = ReturnType<typeof createSession>;

/**
 * Connects a transport, and returns the store that its frames fill and the actions that it sends.
 */
export function createSession(transport: Transport) {
  // Signing in from another tab moves the seat to a user that only a new connection would know.
  const store = createStore(() => transport.reconnect());
  const { receive, ...view } = store;
  const listeners = new Set<(frame: Frame) => void>([receive]);
  transport.connect((frame) =>
    batch(() => {
      for (const listener of listeners) listener(frame);
    }),
  );
  return {
    ...view,
    ...createActions(store, transport),
    status: transport.status,
    reconnect: () => transport.reconnect(),
    /** Passes every later frame to a feature that keeps a store of its own, until told not to. */
    onFrame(listener: (frame: Frame) => void): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
