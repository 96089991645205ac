import { useEffect } from "preact/hooks";

/** Runs `action` once the component has been shown for that long with the same `inputs`. */
export function useTimeout(action: () => unknown, ms: number, inputs: unknown[] = []): void {
  useEffect(() => {
    const timer = setTimeout(action, ms);
    return () => clearTimeout(timer);
  }, inputs);
}
