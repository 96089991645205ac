/** Signs that a person is at the device. A page that is merely on screen may be forgotten. */

const SIGNS = ["pointerdown", "pointermove", "keydown", "wheel", "focus"];

let lastActiveAt = 0;

export const idleSeconds = () => (performance.now() - lastActiveAt) / 1000;

export function onActivity(listener: () => void): void {
  function notice(event: Event): void {
    // A page that moves under a resting mouse gets a "pointermove" too.
    const isStill = event instanceof PointerEvent && !event.movementX && !event.movementY;
    if (document.hidden || (event.type === "pointermove" && isStill)) return;
    lastActiveAt = performance.now();
    listener();
  }
  for (const sign of SIGNS) addEventListener(sign, notice, { passive: true });
  document.addEventListener("visibilitychange", notice);
}
