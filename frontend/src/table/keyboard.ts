/** Play by keys: arrows move about the table, and focus follows the play. */

import { useEffect, useLayoutEffect } from "preact/hooks";
import { askForHint, endTurn, select, undo } from "./moves";
import { settings } from "./settings";
import { inFlight, openOverlay, overlay, selection, state } from "./store";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const LETTERS: Record<string, () => unknown> = {
  e: () => endTurn(),
  u: () => undo(),
  h: () => askForHint(),
  l: () => openOverlay("log"),
};

let focusWanted: "destination" | "hand" | null = null;
let hasHadFocus = false;
addEventListener("focusin", () => {
  hasHadFocus = true;
});

const first = (...selectors: string[]) =>
  selectors.map((each) => document.querySelector<HTMLElement>(each)).find(Boolean);

/** After a choice, go to where it can be played. After a play, go back to the hand. */
export function focusAfterTap(): void {
  if (inFlight.value.length && !selection.value) focusWanted = "hand";
  else if (selection.value && !first(".cell:focus:not(.can-move)")) focusWanted = "destination";
}

/** `isCovered` is whether the score lies over the table. */
export function useKeyboard(isCovered: boolean): void {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  useLayoutEffect(() => {
    const isLost = hasHadFocus && document.activeElement === document.body;
    if (first("dialog[open]")) return;
    if (focusWanted === "destination") first(".cell.target")?.focus();
    else if (focusWanted || isLost) home()?.focus({ preventScroll: true });
    focusWanted = null;
  }, [state.value, selection.value, overlay.value, isCovered]);
}

const home = () =>
  first(
    ".held-card[aria-pressed=true]",
    ".cover .button",
    ".held-card.playable",
    ".cell.can-move",
    ".dock .main",
    ".bar .menu",
  );

function onKey(event: KeyboardEvent): void {
  // Focus follows the play, so a held key would play on by itself.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.altKey || event.ctrlKey || event.metaKey || first("dialog[open]")) return;
  const arrow = ARROWS[event.key];
  if (arrow) {
    event.preventDefault();
    (nearest(arrow) ?? (document.activeElement === document.body ? home() : null))?.focus();
  } else if (event.key === "Escape") {
    home()?.focus();
    select(null);
  } else if (settings.value.letterKeys && !event.repeat) {
    LETTERS[event.key.toLowerCase()]?.();
  }
}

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
