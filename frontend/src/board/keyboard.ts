/** Play by keys: arrows move about the table, and focus follows the play. */

import { useEffect, useLayoutEffect } from "preact/hooks";
import { settings } from "../device/settings";
import { useSession } from "../session/context";
import type { Session } from "../session/session";
import { moveInHand } from "./handOrder";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const LETTERS: Record<string, (session: Session) => unknown> = {
  e: (session) => session.endTurn(),
  u: (session) => session.undo(),
  h: (session) => session.askForHint(),
  l: (session) => session.openOverlay("log"),
};

let focusWanted: "destination" | "hand" | null = null;
let hasHadFocus = false;
let hasHadKey = false;

/** Whether a key has been pressed, which shows that even a tablet has a keyboard. */
export const hasUsedKeys = () => hasHadKey;

/** Notes when anything first has focus. Until then the board does not take it. */
export function trackFocus(): void {
  addEventListener("focusin", () => {
    hasHadFocus = true;
  });
}

const firstMatch = (...selectors: string[]) =>
  selectors.map((each) => document.querySelector<HTMLElement>(each)).find(Boolean);

/** Sends focus to a destination after a selection, and back to the hand after a play. */
export function focusAfterTap({ inFlight, selection }: Session): void {
  if (inFlight.value.length && !selection.value) focusWanted = "hand";
  else if (selection.value && !firstMatch(".cell:focus:not(.can-move)"))
    focusWanted = "destination";
}

/** Handles keys, and moves focus after each change, including when the ending dialog closes. */
export function useKeyboard(isEndingOpen: boolean): void {
  const session = useSession();
  const { state, selection, overlay } = session;
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(session, event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  useLayoutEffect(() => {
    // Cells that read the same signals may be drawn after this component, in the same task.
    queueMicrotask(moveFocus);
  }, [state.value, selection.value, overlay.value, isEndingOpen]);
}

function moveFocus(): void {
  const isLost = hasHadFocus && document.activeElement === document.body;
  if (firstMatch("dialog[open]")) return;
  if (focusWanted === "destination") firstMatch(".cell.target")?.focus();
  else if (focusWanted || isLost) defaultFocus()?.focus({ preventScroll: true });
  focusWanted = null;
}

const defaultFocus = () =>
  firstMatch(
    ".held-card[aria-pressed=true]",
    ".cover .button",
    ".held-card.playable",
    ".cell.can-move",
    ".dock .main",
    ".bar .menu",
  );

function onKey(session: Session, event: KeyboardEvent): void {
  hasHadKey = true;
  // Focus follows the play, so a held key would play on by itself.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.altKey || event.ctrlKey || event.metaKey || firstMatch("dialog[open]")) return;
  const arrow = ARROWS[event.key];
  const [state, card] = [session.state.value, firstMatch(".held-card:focus")];
  if (arrow && event.shiftKey && state && card) {
    moveInHand(state, card.dataset.card ?? "", nearest(arrow)?.dataset.card ?? "");
    // Moving an element takes its focus away.
    requestAnimationFrame(() => card.focus());
  } else if (arrow) {
    event.preventDefault();
    (nearest(arrow) ?? (document.activeElement === document.body ? defaultFocus() : null))?.focus();
  } else if (event.key === "Escape") {
    defaultFocus()?.focus();
    session.select(null);
  } else if (settings.value.letterKeys && !event.repeat) {
    LETTERS[letterOf(event)]?.(session);
  }
}

/** The Latin letter that was typed, or in another alphabet, the one that QWERTY has on that key. */
const letterOf = ({ key, code }: KeyboardEvent) =>
  (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();

function nearest([dx, dy]: [number, number]): HTMLElement | undefined {
  if (document.activeElement === document.body) return;
  const from = document.activeElement?.getBoundingClientRect();
  if (!from) return;
  const ahead = [...document.querySelectorAll<HTMLElement>(".cell, .dock button")].flatMap(
    (element) => {
      const to = element.getBoundingClientRect();
      const x = to.x + to.width / 2 - from.x - from.width / 2;
      const y = to.y + to.height / 2 - from.y - from.height / 2;
      const [along, across] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
      const isPastTheEdge = along > (dx ? from.width : from.height) / 2;
      return isPastTheEdge ? [{ element, cost: along + 3 * across }] : [];
    },
  );
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.element;
}
