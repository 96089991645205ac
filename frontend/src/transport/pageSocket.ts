import { reloadIfUpgraded } from "../device/upgrades";
import { feedsOnPage, reloadToExplain } from "./parts";
import { createSocket } from "./socket";

/**
 * Connects a page that is not a table. On one of a table's side pages, the socket is that table's,
 * which keeps the player present there.
 */
export function connectPage(onNotice: (text: string) => void = () => {}): void {
  const table = document.querySelector<HTMLElement>("[data-table]")?.dataset.table;
  const isLive = () => feedsOnPage().some((feed) => feed !== "alerts");
  const isConfirming = () => !!document.querySelector("details[open] form");
  createSocket().open(() => (table ? `/ws/tables/${table}` : "/ws/page"), {
    // The server sends a notice only if there is one.
    onOpen: () => onNotice(""),
    onFrame(frame) {
      if (frame.type === "notice") onNotice(frame.text);
      if (frame.type === "pong" && isLive()) reloadIfUpgraded(frame.build, () => !isConfirming());
    },
    // Any other page may have a form that is half filled in.
    onRefused: () => isLive() && reloadToExplain(),
    isAwaitingAnswer: () => false,
  });
}
