import { batch, computed, signal } from "@preact/signals";
import { t } from "../i18n/translate";
import type { CompanyFrame } from "../protocol/generated";
import { isShared, isYourTurn } from "../protocol/selectors";
import type { Action, Frame, GameEvent, State } from "../protocol/types";
import { willBeRetried } from "../transport/transport";
import type { Overlay } from "./overlay";
import { type PendingAction, predict } from "./prediction";
import type { Selection } from "./selection";

const faceDown = (event: GameEvent) => (event.type === "draw" ? { ...event, cards: [] } : event);

function withoutHand(state: State): State {
  const events = state.events.map(faceDown);
  return { ...state, hand: [], legal: [], cannot_end: null, can_undo: false, events };
}

export type Store = ReturnType<typeof createStore>;

/** What the page knows of a table, as signals, and how each frame changes it. */
export function createStore(onSeatLost: () => void) {
  const received = signal<State | null>(null);
  /**
   * Whether several people have held this device in this round, even if some have since moved off.
   */
  const wasShared = signal(false);
  /** On a shared device, the seat whose player has pressed "Show cards". */
  const uncovered = signal<number | null>(null);

  /** Whether the hand is hidden while a shared device is passed on. */
  const isCoveredOnArrival = computed(() => {
    const last = received.value;
    return !!last && wasShared.value && last.phase === "playing" && uncovered.value !== last.you;
  });

  /** The last state that the server sent, without the hand while that is covered. */
  const confirmed = computed(() => {
    const last = received.value;
    return last && isCoveredOnArrival.value ? withoutHand(last) : last;
  });
  const confirmedHistory = signal<GameEvent[]>([]);
  /** Actions that have been sent and not answered, oldest first. */
  const inFlight = signal<{ id: string; action: PendingAction }[]>([]);

  const predicted = computed(() => {
    const actions = inFlight.value.map(({ action }) => action);
    return (
      confirmed.value &&
      predict({ state: confirmed.value, history: confirmedHistory.value }, actions)
    );
  });

  /** Whether a turn on a shared device has been ended, and the next hand has yet to arrive. */
  const isPassing = computed(
    () => wasShared.value && predicted.value?.state.turn !== confirmed.value?.turn,
  );
  const isCovered = computed(() => isCoveredOnArrival.value || isPassing.value);
  /** The table as shown: a play appears at once, and is gone again if it is refused. */
  const state = computed(() => {
    const shown = predicted.value?.state ?? null;
    if (!shown || !isPassing.value) return shown;
    const holding = shown.yours.filter((seat) => shown.seats[seat]?.cards);
    const you = holding.find((seat) => seat >= (shown.turn ?? 0)) ?? holding[0] ?? shown.you;
    return { ...withoutHand(shown), you };
  });
  /** The current round so far. */
  const history = computed(() => predicted.value?.history ?? []);

  const selection = signal<Selection | null>(null);
  const hint = signal<Action | null>(null);
  /** A refusal's reason or a hint's text. It goes when the table or the selection changes. */
  const notice = signal("");
  const overlay = signal<Overlay | null>(null);

  /** Who is connected, and who is asking for a seat. */
  const presence = signal<CompanyFrame | null>(null);
  /** The admin's notice to everyone on the site. */
  const siteNotice = signal("");

  let serverAheadMs = 0;
  /** The server's time in milliseconds. A phone's own clock can be minutes out. */
  const serverNow = () => Date.now() + serverAheadMs;

  function openOverlay(next: Overlay | null): void {
    overlay.value = next;
  }

  const closeOverlay = () => openOverlay(null);

  function uncover(): void {
    if (isPassing.value) return;
    batch(() => {
      uncovered.value = received.value?.you ?? null;
      notice.value = "";
      // Clear the events, so that they are not animated and announced a second time.
      received.value &&= { ...received.value, events: [] };
    });
  }

  function receive(frame: Frame): void {
    if (frame.type === "company") receiveCompany(frame);
    if (frame.type === "notice") siteNotice.value = frame.text;
    if (frame.type === "pong") serverAheadMs = Date.parse(frame.now) - Date.now();
    if (!willBeRetried(frame) && inFlight.value.some(({ id }) => id === frame.reply_to)) {
      // If End turn is refused, the device may be in the next player's hands by now.
      if (isPassing.value && frame.type === "error") uncovered.value = null;
      inFlight.value = inFlight.value.filter(({ id }) => id !== frame.reply_to);
    }
    if (frame.type === "state") receiveState(frame);
    // Plays chained onto a refused one come back stale, and must not replace its reason.
    if (frame.type === "error" && !(frame.code === "stale" && notice.value)) {
      notice.value = frame.message;
    }
  }

  function receiveCompany(next: CompanyFrame): void {
    presence.value = next;
    // The player whom Smart was to stand in for has come back, or has played.
    const open = overlay.value;
    const asked = open && typeof open === "object" && "standIn" in open ? open.standIn : null;
    if (asked !== null && !next.overdue.includes(asked)) closeOverlay();
  }

  function receiveState(next: State): void {
    const last = received.value;
    const seatLost = t("You no longer have a seat here.");
    if (next.you !== last?.you || next.round !== last.round) uncovered.value = null;
    wasShared.value =
      isShared(next) || (wasShared.value && next.you !== null && next.round === last?.round);
    if (next.version !== last?.version) {
      hint.value = null;
      // A waiting room changes at once when the seat's new owner arrives, too soon to read why.
      if (notice.value !== seatLost || next.phase !== "waiting") notice.value = "";
      if (!keepsSelection(next)) selection.value = null;
      const isAboutTheTurn = overlay.value === "endTurn" || Array.isArray(overlay.value);
      const isClaim = overlay.value === "claim" && next.phase !== "finished";
      const isOutdated = next.phase !== last?.phase && overlay.value !== "chat" && !isClaim;
      if (isOutdated || (isAboutTheTurn && (!isYourTurn(next) || next.you !== last?.you)))
        closeOverlay();
    }
    if (last?.yours.length && !next.yours.length) {
      notice.value = seatLost;
      onSeatLost();
    }
    if (next.yours.length && !last?.yours.length) notice.value = "";
    const earlier = next.events[0]?.type === "deal" ? [] : confirmedHistory.value;
    received.value = {
      ...next,
      events: next.events.length ? next.events : missedEvents(last, next),
    };
    // On a shared device, hide drawn cards, since the next player can read the log.
    const visible = wasShared.value ? next.events.map(faceDown) : next.events;
    confirmedHistory.value = next.history ?? [...earlier, ...visible];
  }

  /**
   * What happened while the connection was down, so that it is shown and announced all the same.
   */
  function missedEvents(last: State | null, next: State): GameEvent[] {
    if (!last || !next.history || next.version <= last.version) return [];
    return next.history.slice(next.round === last.round ? confirmedHistory.value.length : 0);
  }

  function keepsSelection(next: State): boolean {
    const selected = selection.value;
    if (!selected || !isYourTurn(next) || next.history) return false;
    if (inFlight.value.length) return true;
    return "card" in selected
      ? next.hand.includes(selected.card)
      : !!next.piles[selected.pile]?.[0];
  }

  return {
    confirmed,
    state,
    history,
    inFlight,
    isCovered,
    isPassing,
    selection,
    hint,
    notice,
    overlay,
    presence,
    siteNotice,
    serverNow,
    openOverlay,
    closeOverlay,
    uncover,
    receive,
  };
}
