import { effect } from "@preact/signals";
import { settings } from "../../device/settings";
import type { Session } from "../../session/session";

/** Fetches and starts Read aloud the first time that it is on. */
export function loadReadAloud(session: Session): void {
  let isLoaded = false;
  effect(() => {
    if (isLoaded || !settings.value.readAloud) return;
    isLoaded = true;
    import("./readAloud").then(({ startReadAloud }) => startReadAloud(session));
  });
}
