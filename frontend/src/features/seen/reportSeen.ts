/** Tells the server what the player has looked at and whom they have muted, to count what is new. */

import { effect } from "@preact/signals";
import { onActivity } from "../../device/activity";
import { sendToApi } from "../../device/api";
import { wasReloadedByUpgrade } from "../../device/upgrades";
import type { TablePage } from "../../protocol/pages";
import { isAlone } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import type { Session } from "../../session/session";
import type { ChatStore } from "../chat/chatStore";
import { clearNotification } from "../notifications/push";

export function reportSeen(session: Session, chat: ChatStore, page: TablePage): void {
  let reported = { version: page.seenVersion, line: page.readLine ?? 0, muted: chat.muted.peek() };
  let hasArrived = wasReloadedByUpgrade();

  function report(news: Partial<typeof reported>): void {
    const next = { ...reported, ...news };
    const isNews = next.version > reported.version || next.line > reported.line;
    if (!isNews && next.muted === reported.muted) return;
    if (next.version > reported.version) clearNotification(page.code);
    reported = next;
    sendToApi(`tables/${page.code}/seen`, next).catch(() => {});
  }

  function look(state: State | null): void {
    if (!state?.yours.length || document.hidden) return;
    // Of a live game only the result matters, so that its moves cost no request.
    if (state.days || (state.phase === "finished" && !isAlone(state)))
      report({ version: state.version });
  }

  onActivity(() => look(session.confirmed.peek()));
  effect(() => {
    const state = session.confirmed.value;
    // In a slow game, a change that is not the player's own may be coming to a forgotten tab.
    if (!hasArrived || !state?.days || state.reply_to) look(state);
    hasArrived ||= !!state;
  });
  effect(() => {
    const state = session.confirmed.value;
    if (state?.yours.length)
      report({ line: chat.lastLineDealtWith(state), muted: chat.muted.value });
  });
}
