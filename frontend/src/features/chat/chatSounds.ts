import { effect, untracked } from "@preact/signals";
import { playSound } from "../../device/sound";
import { vibrate } from "../../device/vibration";
import type { Session } from "../../session/session";
import type { ChatStore } from "./chatStore";

/** Sounds each new message from someone else, and each nudge of the viewer. */
export function startChatSounds({ confirmed }: Session, { justSaid, isOwnLine }: ChatStore): void {
  effect(() => {
    const line = justSaid.value;
    untracked(() => {
      const state = confirmed.value;
      if (!line || !state || isOwnLine(state, line)) return;
      const isNudged = state.yours.includes(line.nudged ?? -1);
      if (isNudged) vibrate([120, 80, 120]);
      if (isNudged || line.nudged === null) playSound(isNudged ? "nudge" : "chat");
    });
  });
}
