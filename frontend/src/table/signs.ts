/** How the device tells of the game: sound, vibration, the tab's title, and a screen kept awake. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { justSaid } from "../company/chat";
import { settings } from "./settings";
import { play } from "./sound";
import { confirmed } from "./store";
import { hasWon, isYourTurn, type State, turnBeganFor } from "./types";

function sound(state: State): void {
  for (const event of state.events) {
    // The player's own plays were heard as they made them.
    const isHeard = (event.type === "play" || event.type === "move") && event.seat === state.you;
    if (event.type === "round_over") play(hasWon(state) ? "win" : "over");
    else if (event.type !== "end" && !isHeard) play(event.type);
  }
  if (!turnBeganFor(state)) return;
  play("turn");
  vibrate(60);
}

function vibrate(pattern: VibratePattern): void {
  if (settings.value.sound && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

effect(() => {
  const line = justSaid.value;
  untracked(() => {
    const yours = confirmed.value?.yours ?? [];
    if (!line || yours.includes(line.seat ?? -1)) return;
    const isNudged = yours.includes(line.nudged ?? -1);
    if (isNudged) vibrate([120, 80, 120]);
    if (isNudged || line.nudged === null) play(isNudged ? "nudge" : "chat");
  });
});

effect(() => {
  const state = confirmed.value;
  if (!state) return;
  document.title = isYourTurn(state) ? "Your turn · Kings Corner" : "Kings Corner";
  untracked(() => sound(state));
});

const isVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  isVisible.value = !document.hidden;
});

const isWatched = computed(() => isVisible.value && confirmed.value?.phase === "playing");

// The lock is lost whenever the page is hidden. Plain http has none, and a low battery refuses it.
effect(() => {
  if (!isWatched.value) return;
  const lock = navigator.wakeLock?.request("screen").catch(() => null);
  return () => void lock?.then((held) => held?.release());
});
