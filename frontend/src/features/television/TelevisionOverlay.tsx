import { useEffect, useState } from "preact/hooks";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";

/** Fetches the dialog when it is opened, since a first game does not need it. */
export function TelevisionOverlay({ state }: { state: State }) {
  const { closeOverlay } = useSession();
  const [loaded, setLoaded] = useState<typeof import("./TelevisionDialog") | null>(null);
  useEffect(() => void import("./TelevisionDialog").then(setLoaded, closeOverlay), []);
  return loaded && <loaded.TelevisionDialog state={state} />;
}
