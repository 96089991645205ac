import { effect, untracked } from "@preact/signals";
import { playSound } from "../../device/sound";
import { vibrate } from "../../device/vibration";
import type { Session } from "../../session/session";
import type { ChatStore } from "./chatStore";

/** Sounds each new message from someone else, and each nudge of the viewer. */
export function startChatSounds({ confirmed }: Session, { justSaid }: ChatStore): void {
  effect(() => {
    const line = justSaid.value;
    untracked(() => {
      const yours = confirmed.value?.yours ?? [];
      if (!line || yours.includes(line.seat ?? -1)) return;
      const isNudged = yours.includes(line.nudged ?? -1);
      if (isNudged) vibrate([120, 80, 120]);
      if (isNudged || line.nudged === null) playSound(isNudged ? "nudge" : "chat");
    });
  });
}
