import type { ReadonlySignal } from "@preact/signals";
import type { Command, Frame } from "../protocol/types";

export interface ConnectionStatus {
  online: ReadonlySignal<boolean>;
  /** How many times the connection has closed since it last delivered a state. */
  failures: ReadonlySignal<number>;
  /** The server's reason for turning the connection away, or "". */
  refusal: ReadonlySignal<string>;
}

/** Where a session's frames come from, and where its commands go. */
export interface Transport {
  readonly status: ConnectionStatus;
  /** Starts delivering frames. The session calls it once. */
  connect(onFrame: (frame: Frame) => void): void;
  /** Resolves to the command's answer, after that answer has been delivered as a frame. */
  send(command: Command): Promise<Frame>;
  /**
   * Connects afresh. A socket is identified by the cookie it opened with, so a new user needs this.
   */
  reconnect(): void;
}

/** Whether a frame reports an outage, after which the transport sends the command again. */
export const willBeRetried = (frame: Frame) =>
  frame.type === "error" && frame.code === "unavailable";
