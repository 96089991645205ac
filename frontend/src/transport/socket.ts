/**
 * A WebSocket of JSON frames that reconnects by itself, and notices when the line has gone dead.
 */

import { signal } from "@preact/signals";
import ReconnectingSocket from "partysocket/ws";
import type { Command, Frame } from "../protocol/types";
import { IDENTIFY_AGAIN, isRefusal, socketUrl } from "./endpoint";
import { FEEDS_CHANGED, feedsOnPage, showParts } from "./parts";
import type { ConnectionStatus } from "./transport";

const PING_INTERVAL_MS = 2000;
const PING_AFTER_SILENCE_MS = 5000;
/** Only a refusal answers a subscription, and only for a limit that will pass. */
const SUBSCRIBE_AGAIN_MS = 5000;
const MOST_UNANSWERED_PINGS = 2;
// Long, because after a restart every browser connects at once, and quick retries add to the queue.
const HANDSHAKE_TIMEOUT_MS = 15_000;

export interface SocketListener {
  onOpen(): void;
  onFrame(frame: Frame): void;
  /** Whether a command is unanswered, in which case the line is checked more often. */
  isAwaitingAnswer(): boolean;
  /** In place of a reload, when the browser's user has changed or may not connect. */
  onRefused?(): void;
}

export interface Socket {
  readonly status: ConnectionStatus;
  /** Connects. `path` is asked again for each new connection. */
  open(path: () => string, listener: SocketListener): void;
  /** Sends a command, or drops it if the socket is not open. */
  send(command: Command): void;
  reconnect(): void;
}

export function createSocket(): Socket {
  const status = { online: signal(false), failures: signal(0), refusal: signal("") };
  let socket: ReconnectingSocket | undefined;
  let unansweredPings = 0;
  let lastFrameAt = 0;

  function open(path: () => string, listener: SocketListener): void {
    socket = new ReconnectingSocket(() => socketUrl(path()), undefined, {
      connectionTimeout: HANDSHAKE_TIMEOUT_MS,
      maxEnqueuedMessages: 0,
      minReconnectionDelay: 250,
      maxReconnectionDelay: 3000,
    });
    socket.onopen = () => {
      ping();
      listener.onOpen();
      subscribe();
    };
    socket.onmessage = (event) => {
      const frame: Frame = JSON.parse(event.data);
      updateStatus(frame);
      if (frame.type === "parts") showParts(frame.html);
      else if (frame.reply_to === "subscribe") setTimeout(subscribe, SUBSCRIBE_AGAIN_MS);
      else listener.onFrame(frame);
    };
    socket.onclose = (event) => {
      status.online.value = false;
      status.failures.value += 1;
      // The reloaded page explains the refusal, or shows the table to this browser's new user.
      if (!isRefusal(event.code)) return;
      if (listener.onRefused) listener.onRefused();
      else location.reload();
      if (event.code !== IDENTIFY_AGAIN) socket?.close();
    };
    // Ping only when there is a doubt. Pings would otherwise be most of the server's work.
    setInterval(() => {
      const isSilent = !document.hidden && performance.now() - lastFrameAt >= PING_AFTER_SILENCE_MS;
      if (isSilent || listener.isAwaitingAnswer() || unansweredPings) ping();
    }, PING_INTERVAL_MS);
    document.addEventListener("visibilitychange", ping);
    document.addEventListener("visibilitychange", subscribe);
    document.addEventListener(FEEDS_CHANGED, subscribe);
  }

  function subscribe(): void {
    const table = location.pathname.match(/^\/t\/(\w+)$/)?.[1];
    const language = document.documentElement.lang;
    send({ type: "subscribe", id: "subscribe", feeds: feedsOnPage(), table, language });
  }

  function updateStatus(frame: Frame): void {
    unansweredPings = 0;
    lastFrameAt = performance.now();
    if (frame.type === "state") {
      status.online.value = true;
      status.failures.value = 0;
    }
    status.refusal.value = frame.type === "error" && !frame.reply_to ? frame.message : "";
  }

  /**
   * Pings, or reconnects if pings go unanswered. A sleeping phone's socket can die without closing.
   */
  function ping(): void {
    if (socket?.readyState !== WebSocket.OPEN) return;
    if (unansweredPings++ >= MOST_UNANSWERED_PINGS) reconnect();
    else send({ type: "ping", id: "ping" });
  }

  function send(command: Command): void {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  }

  function reconnect(): void {
    status.online.value = false;
    unansweredPings = 0;
    socket?.reconnect();
  }

  return { status, open, send, reconnect };
}
