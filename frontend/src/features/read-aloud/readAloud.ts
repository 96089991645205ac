/**
 * Speaks the turn, the plays and hints. Nothing is queued: each utterance is worded as it begins,
 * from the table as it is then, so the voice is never more than one utterance behind.
 */

import { computed, effect, untracked } from "@preact/signals";
import { settings } from "../../device/settings";
import type { GameEvent } from "../../protocol/types";
import type { Session } from "../../session/session";
import { news, whoseTurn } from "./news";
import { createVoice, type Voice } from "./voice";

export function startReadAloud(session: Session): void {
  if (!("speechSynthesis" in window)) return;
  const voice = createVoice();
  const sayTurn = readAloud(session, voice);
  // Browsers stay silent until the page has been touched, and iOS until it speaks within a tap.
  addEventListener("click", sayTurn, { once: true, capture: true });
  addEventListener("pagehide", voice.stop);
}

/** Follows the session while the setting is on. Returns a function that says whose turn it is. */
export function readAloud({ confirmed, hint, notice, isCovered }: Session, voice: Voice) {
  const isOn = computed(() => settings.value.readAloud);
  let saying: "news" | "hint" | null = null;
  let unsaid: GameEvent[] = [];

  function say(kind: "news" | "hint", text: string): void {
    saying = kind;
    voice.say(text, sayNews);
  }

  function sayNews(): void {
    const text = confirmed.value && news(confirmed.value, unsaid);
    [saying, unsaid] = [null, []];
    if (text) say("news", text);
  }

  function sayTurn(): void {
    if (isOn.value && !saying) say("news", confirmed.value ? whoseTurn(confirmed.value) : "");
  }

  function stop(): void {
    voice.stop();
    [saying, unsaid] = [null, []];
  }

  // A hint names a card in hand, so it stops once the player moves on or the hand is covered.
  const shownHint = computed(() => (notice.value && !isCovered.value ? hint.value : null));
  effect(() => {
    if (shownHint.value && isOn.peek()) {
      unsaid = [];
      say("hint", notice.peek());
    } else if (saying === "hint") {
      voice.stop();
      untracked(sayNews);
    }
  });

  const hasTable = computed(() => !!confirmed.value);
  effect(() => untracked(isOn.value && hasTable.value ? sayTurn : stop));

  let lastSeen = confirmed.peek();
  effect(() => {
    const state = confirmed.value;
    const isNew = state !== lastSeen;
    lastSeen = state;
    if (!state || !isNew || !isOn.peek()) return;
    unsaid = state.events[0]?.type === "deal" ? state.events : [...unsaid, ...state.events];
    if (!saying) untracked(sayNews);
  });

  return sayTurn;
}
