/** The components of `peopleParts.ts`, which is loaded only once one is needed. */

import { signal } from "@preact/signals";
import type { ComponentProps, ComponentType } from "preact";
import { useEffect } from "preact/hooks";

type Parts = typeof import("./peopleParts");

const parts = signal<Parts | null>(null);

export function loadPeopleParts(): void {
  import("./peopleParts").then((loaded) => {
    parts.value = loaded;
  });
}

/** A component that shows nothing until the real one has come. */
function onceLoaded<Name extends keyof Parts>(name: Name) {
  return (props: ComponentProps<Parts[Name]> & object) => {
    useEffect(loadPeopleParts, []);
    const Part = parts.value?.[name] as ComponentType<object> | undefined;
    return Part ? <Part {...props} /> : null;
  };
}

export const ChatOverlay = onceLoaded("ChatOverlay");
export const ChatPanel = onceLoaded("ChatPanel");
export const ClaimDialog = onceLoaded("ClaimDialog");
export const LeaveDialog = onceLoaded("LeaveDialog");
export const PlayersDialog = onceLoaded("PlayersDialog");
export const RecapDialog = onceLoaded("RecapDialog");
export const SeatRequest = onceLoaded("SeatRequest");
export const StandInDialog = onceLoaded("StandInDialog");
