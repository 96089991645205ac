import { useEffect, useState } from "preact/hooks";
import { useSession } from "./context";

const TICK_MS = 500;

/** Seconds since a time on the server's clock, negative before it. Renders again twice a second. */
export function useSecondsSince(timeMs: number | undefined): number {
  const { serverNow } = useSession();
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (timeMs === undefined) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, [timeMs]);
  return timeMs === undefined ? 0 : (serverNow() - timeMs) / 1000;
}
