import { onStoredChange, writeStored } from "../device/storage";
import { reloadIfUpgraded } from "../device/upgrades";
import { hasLiveParts, reloadToExplain } from "./parts";
import { createSocket } from "./socket";

const USER_KEY = "kings-corner-user";

/**
 * Connects a page that is not a table. On one of a table's side pages, the socket is that table's,
 * which keeps the player present there.
 */
export function connectPage(onNotice: (text: string) => void = () => {}): void {
  const table = document.querySelector<HTMLElement>("[data-table]")?.dataset.table;
  const isConfirming = () => !!document.querySelector("details[open] form");
  const socket = createSocket();
  // Another tab has signed in, or made this browser a guest.
  writeStored(USER_KEY, document.documentElement.dataset.user);
  onStoredChange(USER_KEY, () => (hasLiveParts() ? reloadToExplain() : socket.reconnect()));
  socket.open(() => (table ? `/ws/tables/${table}` : "/ws/page"), {
    // The server sends a notice only if there is one.
    onOpen: () => onNotice(""),
    onFrame(frame) {
      if (frame.type === "notice") onNotice(frame.text);
      if (frame.type === "pong" && hasLiveParts())
        reloadIfUpgraded(frame.build, () => !isConfirming());
    },
    // Any other page may have a form that is half filled in.
    onRefused: () => hasLiveParts() && reloadToExplain(),
    isAwaitingAnswer: () => false,
  });
}
