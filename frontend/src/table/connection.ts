import { signal } from "@preact/signals";
import ReconnectingSocket from "partysocket/ws";
import { randomId } from "../ui/random";
import type { Frame, Request } from "./types";

const NO_SUCH_TABLE = 4404;
const NOT_ALLOWED = 4403;
const IDENTIFY_AGAIN = 4401;
const PING_MS = 2000;
const QUIET_MS = 5000;
// After a restart everyone queues at once. Hasty retries would leave no time to let anyone in.
const HANDSHAKE_MS = 15_000;
const RESEND_MS = 1000;

interface Unanswered {
  text: string;
  resolve: (answer: Frame) => void;
}

/** A socket that heals itself. A command is sent, with the same id, until it is answered. */
export class Connection {
  readonly online = signal(false);
  readonly failures = signal(0);
  /** Why the server last turned this socket away, until it lets it in. */
  readonly refusal = signal("");
  private readonly unanswered = new Map<string, Unanswered>();
  private readonly socket: ReconnectingSocket;
  private silentPings = 0;
  private heardAt = 0;

  constructor(
    path: () => string,
    private readonly onFrame: (frame: Frame) => void,
  ) {
    const url = () => location.origin.replace("http", "ws") + path();
    this.socket = new ReconnectingSocket(url, undefined, {
      startClosed: !path(),
      connectionTimeout: HANDSHAKE_MS,
      maxEnqueuedMessages: 0,
      minReconnectionDelay: 250,
      maxReconnectionDelay: 3000,
    });
    this.socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.socket.onopen = () => {
      this.ping();
      for (const { text } of this.unanswered.values()) this.socket.send(text);
    };
    this.socket.onclose = (event) => {
      this.online.value = false;
      this.failures.value += 1;
      // The page that comes back says why, or shows the table to whoever this browser now is.
      if ([NO_SUCH_TABLE, NOT_ALLOWED, IDENTIFY_AGAIN].includes(event.code)) location.reload();
    };
    // Pings would otherwise be most of what a server does.
    setInterval(() => {
      const isQuiet = !document.hidden && performance.now() - this.heardAt >= QUIET_MS;
      if (isQuiet || this.unanswered.size || this.silentPings) this.ping();
    }, PING_MS);
    document.addEventListener("visibilitychange", () => this.ping());
  }

  send(request: Request, id = randomId()): Promise<Frame> {
    const text = JSON.stringify({ ...request, id });
    this.socket.send(text);
    return new Promise((resolve) => this.unanswered.set(id, { text, resolve }));
  }

  /** A socket is known by the cookie it opened with, so a new guest needs a new one. */
  reconnect(): void {
    this.online.value = false;
    this.silentPings = 0;
    this.socket.reconnect();
  }

  private receive(frame: Frame): void {
    this.silentPings = 0;
    this.heardAt = performance.now();
    if (frame.type === "state") {
      this.online.value = true;
      this.failures.value = 0;
    }
    this.refusal.value = frame.type === "error" && !frame.reply_to ? frame.message : "";
    this.onFrame(frame);
    const id = frame.reply_to ?? "";
    const command = this.unanswered.get(id);
    if (frame.type === "error" && frame.code === "unavailable") {
      setTimeout(() => command && this.socket.send(command.text), RESEND_MS);
    } else {
      this.unanswered.delete(id);
      command?.resolve(frame);
    }
  }

  /** A sleeping phone's socket can die without closing. Only silence gives it away. */
  private ping(): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    if (this.silentPings++ >= 2) this.reconnect();
    else this.socket.send(JSON.stringify({ type: "ping", id: "ping" }));
  }
}
