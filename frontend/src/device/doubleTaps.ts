/** Makes a double tap on any button or link count once. */

const SHIELD_MS = 420;
/** How far a second tap may land from the first. */
const DRIFT_PX = 28;
const RESUBMIT_AFTER_MS = 10_000;
/** Cards and piles tell a double tap for themselves, and some buttons are for pressing again. */
const UNSHIELDED = ".held-card, .cell, [data-repeats]";

export function guardAgainstDoubleTaps(): void {
  shieldEachTap();
  submitFormsOnce();
}

/**
 * Covers the button and the spot that was pressed for a moment, so that a second tap hits neither
 * it nor whatever has moved there. `styles/controls.css` draws the shield, over dialogs too.
 */
function shieldEachTap(): void {
  const { style, classList } = document.documentElement;
  let timer = 0;
  addEventListener(
    "click",
    ({ target, detail, clientX, clientY }) => {
      const pressed = target instanceof Element && target.closest("button, a");
      // A click with no `detail` comes from a keyboard or a screen reader.
      if (!pressed || !detail || pressed.matches(UNSHIELDED)) return;
      const { top, right, bottom, left } = pressed.getBoundingClientRect();
      const edges = {
        top: Math.min(top, clientY - DRIFT_PX),
        right: Math.max(right, clientX + DRIFT_PX),
        bottom: Math.max(bottom, clientY + DRIFT_PX),
        left: Math.min(left, clientX - DRIFT_PX),
      };
      for (const [edge, at] of Object.entries(edges))
        style.setProperty(`--shield-${edge}`, `${at}px`);
      classList.add("shielded");
      clearTimeout(timer);
      timer = window.setTimeout(() => classList.remove("shielded"), SHIELD_MS);
    },
    { capture: true },
  );
}

/** On a slow line, the page stays for seconds after its form was sent. */
function submitFormsOnce(): void {
  let submittedAt = -Infinity;
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || (event.target as HTMLFormElement).method !== "post") return;
    if (event.timeStamp - submittedAt < RESUBMIT_AFTER_MS) event.preventDefault();
    else submittedAt = event.timeStamp;
  });
  addEventListener("pageshow", () => {
    submittedAt = -Infinity;
  });
}
