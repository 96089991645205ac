import { batch, computed, signal } from "@preact/signals";
import type { Card } from "../cards/cards";
import { hearCompany } from "../company/company";
import type { Play } from "../protocol/generated";
import { Connection } from "./connection";
import { type Deed, foresee } from "./foresee";
import { page } from "./page";
import {
  type Action,
  type Frame,
  type GameEvent,
  isShared,
  isYourTurn,
  type PileName,
  type State,
} from "./types";

export type Selection = { card: Card } | { pile: PileName };

/** What is open over the table. A list of plays asks what a joker stands for. */
export type Overlay = Panel | Question | { standIn: number } | Play[];
export type Panel = "menu" | "settings" | "log" | "chat" | "players" | "claim";
export type Question = "newDeal" | "leave" | "endTurn" | "stop";

const faceDown = (event: GameEvent) => (event.type === "draw" ? { ...event, cards: [] } : event);

const received = signal<State | null>(null);
/** Whether several people have held this device in this round, even if some have since moved off. */
const wasShared = signal(false);
/** On a shared device, whose hand has been asked for. */
const uncovered = signal<number | null>(null);

export const isCovered = computed(() => {
  const last = received.value;
  return !!last && wasShared.value && last.phase === "playing" && uncovered.value !== last.you;
});

/** The last state that the server sent, less a hand that is under cover. */
export const confirmed = computed(() => {
  const last = received.value;
  if (!last || !isCovered.value) return last;
  const events = last.events.map(faceDown);
  return { ...last, hand: [], legal: [], cannot_end: null, can_undo: false, events };
});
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
const socketPath = () =>
  (page.socket ?? "") + (page.lesson ? `/${confirmed.peek()?.version ?? 0}` : "");

export const connection = new Connection(socketPath, (frame) => batch(() => receive(frame)));

export function openOverlay(next: Overlay | null): void {
  overlay.value = next;
}

export const closeOverlay = () => openOverlay(null);

export function uncover(): void {
  batch(() => {
    uncovered.value = received.value?.you ?? null;
    notice.value = "";
    // What led here has been seen and heard already.
    received.value &&= { ...received.value, events: [] };
  });
}

function receive(frame: Frame): void {
  hearCompany(frame);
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

export function show(next: State): void {
  const last = received.value;
  if (next.you !== last?.you || next.round !== last.round) uncovered.value = null;
  wasShared.value =
    isShared(next) || (wasShared.value && next.you !== null && next.round === last?.round);
  if (next.version !== last?.version) {
    hint.value = null;
    notice.value = "";
    if (!canKeep(selection.value, next)) selection.value = null;
    const asksOfTheTurn = overlay.value === "endTurn" || Array.isArray(overlay.value);
    const isOutdated = next.phase !== last?.phase && overlay.value !== "chat";
    if (isOutdated || (asksOfTheTurn && (!isYourTurn(next) || next.you !== last?.you)))
      closeOverlay();
  }
  if (last?.yours.length && !next.yours.length) {
    notice.value = "You no longer have a seat here.";
    // Unless signing in from another tab has moved it to a user that this socket does not know.
    connection.reconnect();
  }
  if (next.yours.length && !last?.yours.length) notice.value = "";
  const earlier = next.events[0]?.type === "deal" ? [] : confirmedHistory.value;
  received.value = { ...next, events: next.events.length ? next.events : missed(last, next) };
  // On a shared device, one player's draws are not for the next to read.
  const told = wasShared.value ? next.events.map(faceDown) : next.events;
  confirmedHistory.value = next.history ?? [...earlier, ...told];
}

/** What happened while the connection was down, so that it is shown and announced all the same. */
function missed(last: State | null, next: State): GameEvent[] {
  if (!last || !next.history || next.version <= last.version) return [];
  return next.history.slice(next.round === last.round ? confirmedHistory.value.length : 0);
}

function canKeep(selected: Selection | null, next: State): boolean {
  if (!selected || !isYourTurn(next) || next.history) return false;
  if (inFlight.value.length) return true;
  return "card" in selected ? next.hand.includes(selected.card) : !!next.piles[selected.pile]?.[0];
}
