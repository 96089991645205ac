import { computed, effect, signal } from "@preact/signals";

/** Keeps the screen on while the page is visible and `isWanted`, which may read signals, holds. */
export function keepScreenAwake(isWanted: () => boolean): void {
  const isVisible = signal(!document.hidden);
  document.addEventListener("visibilitychange", () => {
    isVisible.value = !document.hidden;
  });

  const shouldLock = computed(() => isVisible.value && isWanted());

  // Hiding the page drops the lock. Plain http has no such API, and a low battery refuses it.
  effect(() => {
    if (!shouldLock.value || !navigator.wakeLock) return;
    let lock: Promise<WakeLockSentinel | null> | null = null;

    function request(): void {
      const forget = () => {
        lock = null;
        return null;
      };
      lock ??= navigator.wakeLock.request("screen").then((held) => {
        held.addEventListener("release", forget);
        return held;
      }, forget);
    }

    request();
    // Safari grants it only in answer to a tap.
    const listening = new AbortController();
    for (const gesture of ["pointerup", "keydown"])
      addEventListener(gesture, request, { capture: true, signal: listening.signal });
    return () => {
      listening.abort();
      lock?.then((held) => held?.release());
    };
  });
}
