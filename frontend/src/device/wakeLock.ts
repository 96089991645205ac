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
    if (!shouldLock.value) return;
    const lock = navigator.wakeLock?.request("screen").catch(() => null);
    return () => void lock?.then((held) => held?.release());
  });
}
