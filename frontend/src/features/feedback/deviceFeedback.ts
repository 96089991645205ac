/** Feedback from the device: sound, vibration, the tab's title, and a screen kept awake. */

import { effect, untracked } from "@preact/signals";
import { enableSoundOnGesture, playSound } from "../../device/sound";
import { vibrate } from "../../device/vibration";
import { keepScreenAwake } from "../../device/wakeLock";
import { t } from "../../i18n/translate";
import { hasWon, isYourTurn, turnBeganFor } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import type { Session } from "../../session/session";

function soundEvents(state: State): void {
  for (const event of state.events) {
    // The player's own plays were heard as they made them.
    const isHeard = (event.type === "play" || event.type === "move") && event.seat === state.you;
    if (event.type === "round_over") playSound(hasWon(state) ? "win" : "over");
    else if (event.type === "king") playSound("play");
    else if (event.type !== "end" && !isHeard) playSound(event.type);
  }
  if (!turnBeganFor(state)) return;
  playSound("turn");
  vibrate(60);
}

export function startDeviceFeedback({ confirmed }: Session): void {
  enableSoundOnGesture();
  keepScreenAwake(() => confirmed.value?.phase === "playing" && !confirmed.value.days);
  effect(() => {
    const state = confirmed.value;
    if (!state) return;
    document.title = isYourTurn(state) ? t("Your turn · Kings Corner") : t("Kings Corner");
    untracked(() => soundEvents(state));
  });
}
