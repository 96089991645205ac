import { batch, computed, signal } from "@preact/signals";
import type { Card } from "../cards/cards";
import type { Play } from "../protocol";
import { Connection } from "./connection";
import { type Deed, foresee } from "./foresee";
import { page } from "./page";
import type { Action, Frame, GameEvent, PileName, State } from "./types";

export type Selection = { card: Card } | { pile: PileName };

/** What is open over the table. A list of plays asks what a joker stands for. */
export type Overlay = "menu" | "settings" | "log" | "newDeal" | "leave" | "endTurn" | Play[];

/** The last state that the server sent. */
export const confirmed = signal<State | null>(null);
const confirmedHistory = signal<GameEvent[]>([]);
/** Actions that have been sent and not answered, oldest first. */
export const inFlight = signal<{ id: string; deed: Deed }[]>([]);

const foreseen = computed(() => {
  const deeds = inFlight.value.map(({ deed }) => deed);
  return (
    confirmed.value && foresee({ state: confirmed.value, history: confirmedHistory.value }, deeds)
  );
});

/** The table as shown: a play appears at once, and is gone again if it is refused. */
export const state = computed(() => foreseen.value?.state ?? null);
/** The current round so far. */
export const history = computed(() => foreseen.value?.history ?? []);

export const selection = signal<Selection | null>(null);
export const hint = signal<Action | null>(null);
/** A reason or a hint, shown until the table or the selection changes. */
export const notice = signal("");
export const overlay = signal<Overlay | null>(null);

// A lesson is stored nowhere, so a new socket is told how many steps are done.
const socketPath = () => page.socket + (page.lesson ? `/${confirmed.peek()?.version ?? 0}` : "");

export const connection = new Connection(socketPath, (frame) => batch(() => receive(frame)));

export function openOverlay(next: Overlay | null): void {
  overlay.value = next;
}

export const closeOverlay = () => openOverlay(null);

function receive(frame: Frame): void {
  const willBeSentAgain = frame.type === "error" && frame.code === "unavailable";
  if (!willBeSentAgain && inFlight.value.some(({ id }) => id === frame.reply_to)) {
    inFlight.value = inFlight.value.filter(({ id }) => id !== frame.reply_to);
  }
  if (frame.type === "state") show(frame);
  // Plays chained onto a refused one come back stale, and must not bury its reason.
  if (frame.type === "error" && !(frame.code === "stale" && notice.value)) {
    notice.value = frame.message;
  }
}

function show(next: State): void {
  const last = confirmed.value;
  // Signing in from another tab moves the seat to a user that this socket does not know.
  if (next.you === null && last && last.you !== null) connection.reconnect();
  if (next.version !== last?.version) {
    hint.value = null;
    notice.value = "";
    if (!canKeep(selection.value, next)) selection.value = null;
    const asksOfTheTurn = overlay.value === "endTurn" || Array.isArray(overlay.value);
    if (next.phase !== last?.phase || (asksOfTheTurn && next.turn !== next.you)) closeOverlay();
  }
  const earlier = next.events[0]?.type === "deal" ? [] : confirmedHistory.value;
  confirmed.value = { ...next, events: next.events.length ? next.events : missed(last, next) };
  confirmedHistory.value = next.history ?? [...earlier, ...next.events];
}

/** What happened while the connection was down, so that it is shown and announced all the same. */
function missed(last: State | null, next: State): GameEvent[] {
  if (!last || !next.history || next.version <= last.version) return [];
  return next.history.slice(next.round === last.round ? confirmedHistory.value.length : 0);
}

function canKeep(selected: Selection | null, next: State): boolean {
  if (!selected || next.turn !== next.you || next.history) return false;
  if (inFlight.value.length) return true;
  return "card" in selected ? next.hand.includes(selected.card) : !!next.piles[selected.pile]?.[0];
}
