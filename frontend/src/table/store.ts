import { batch, signal } from "@preact/signals";
import type { Card } from "../cards/cards";
import { Connection } from "./connection";
import { page } from "./page";
import type { Action, Frame, GameEvent, PileName, State } from "./types";

export type Selection = { card: Card } | { pile: PileName };

export const state = signal<State | null>(null);
/** The current round so far. */
export const history = signal<GameEvent[]>([]);
export const selection = signal<Selection | null>(null);
export const hint = signal<Action | null>(null);
/** A reason or a hint, shown until the table or the selection changes. */
export const notice = signal("");

export const connection = new Connection(page.code, (frame) => batch(() => receive(frame)));

function receive(frame: Frame): void {
  if (frame.type === "state") show(frame);
  else if (frame.type === "error") notice.value = frame.message;
}

function show(next: State): void {
  // Signing in from another tab moves the seat to a user that this socket does not know.
  if (next.you === null && state.value && state.value.you !== null) connection.reconnect();
  if (next.version !== state.value?.version) {
    hint.value = null;
    notice.value = "";
    if (!canKeep(selection.value, next)) selection.value = null;
  }
  const earlier = next.events[0]?.type === "deal" ? [] : history.value;
  history.value = next.history ?? [...earlier, ...next.events];
  state.value = next;
}

function canKeep(selected: Selection | null, next: State): boolean {
  if (!selected || next.turn !== next.you || next.history) return false;
  return "card" in selected ? next.hand.includes(selected.card) : !!next.piles[selected.pile]?.[0];
}
