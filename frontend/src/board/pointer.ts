/** Turns presses on a card or a pile into taps and drags, for mouse, touch and pen alike. */

import { signal } from "@preact/signals";
import { isYourTurn, PILE_NAMES } from "../protocol/selectors";
import type { PileName, State } from "../protocol/types";
import { actionsFor, canPickUp, type Selection, selectionKey } from "../session/selection";
import type { Session } from "../session/session";
import { moveInHand } from "./handOrder";
import { focusAfterTap } from "./keyboard";

const DRAG_STARTS_PX = 8;
/** A press released within this distance is a tap, however far a shaky finger wandered. */
const TAP_RADIUS_PX = 24;
const CLICK_FOLLOWS_MS = 400;

/** The `selectionKey` of what is being dragged, or "". A card can be, even out of turn. */
export const dragging = signal("");

const DOUBLE_TAP_MS = 250;

let lastPressed: EventTarget | null = null;
let releasedAt = -Infinity;

/** The event handlers for a card in hand, or for a pile's cell. */
export function pointerHandlers(session: Session, source: Selection) {
  return {
    onPointerDown: (event: PointerEvent) => {
      if (!event.isPrimary || event.button !== 0) return;
      const isRepeat =
        event.currentTarget === lastPressed && event.timeStamp - releasedAt < DOUBLE_TAP_MS;
      lastPressed = event.currentTarget;
      trackPress(session, source, event, isRepeat);
    },
    // A click with no press before it comes from a keyboard or a screen reader.
    onClick: (event: MouseEvent) => {
      if (event.detail > 0 && event.timeStamp - releasedAt < CLICK_FOLLOWS_MS) return;
      session.tap(source);
      focusAfterTap(session);
    },
    // The click that follows a touch would land on whatever the tap has just opened.
    onTouchEnd: (event: TouchEvent) => event.cancelable && event.preventDefault(),
    // Chromium would take a quick drag for a fling, and swallow the next tap to stop it.
    onTouchMove: (event: TouchEvent) => event.cancelable && event.preventDefault(),
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}

/** Follows a press until release. A double tap's second half may drag, or play a card. */
function trackPress(
  session: Session,
  source: Selection,
  down: PointerEvent,
  isRepeat: boolean,
): void {
  const { state, selection, hint, isSelected, select } = session;
  const { tap, playIfObvious, place, explainNoDrag, refuseStock } = session;
  const pressed = (down.currentTarget as HTMLElement).getBoundingClientRect();
  const before = { selection: selection.value, hint: hint.value };
  const listening = new AbortController();
  const distance = (event: PointerEvent) =>
    Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);

  function move(event: PointerEvent): void {
    const now = state.value;
    if (!event.isPrimary || !now || !canPickUp(now, source)) return;
    if ("pile" in source && !isYourTurn(now)) return;
    if (!dragging.value && distance(event) < DRAG_STARTS_PX) return;
    if (isYourTurn(now) && !isSelected(source)) select(source);
    dragging.value = selectionKey(source);
    setDragOffset(`${event.clientX - down.clientX}px ${event.clientY - down.clientY}px`);
  }

  function release(event: PointerEvent): void {
    if (!event.isPrimary) return;
    releasedAt = event.timeStamp;
    const wasDragged = dragging.value;
    const target = wasDragged ? dropTarget(state.value, source, event) : null;
    const neighbor = heldCardAt(event.clientX, event.clientY);
    const wasTap =
      distance(event) < TAP_RADIUS_PX || contains(pressed, event.clientX, event.clientY);
    if (wasTap || !target) putBack();
    else stop();
    if (wasTap) (isRepeat ? playIfObvious : tap)(source);
    if (wasTap) return;
    if (!wasDragged) explainNoDrag(source);
    else if (target) place(source, target);
    else if (neighbor && state.value && "card" in source)
      moveInHand(state.value, source.card, neighbor);
    else if (cellAt(event.clientX, event.clientY) === "stock") refuseStock();
  }

  function putBack(): void {
    if (dragging.value) [selection.value, hint.value] = [before.selection, before.hint];
    stop();
  }

  function stop(): void {
    listening.abort();
    dragging.value = "";
    setDragOffset("");
  }

  const options = { signal: listening.signal };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  // A phone call, or a switch to another app, can end a drag with no release.
  addEventListener("pointercancel", putBack, options);
  addEventListener("keydown", (event) => event.key === "Escape" && stop(), options);
  addEventListener("blur", putBack, options);
  document.addEventListener("visibilitychange", putBack, options);
}

/** Moves the dragged cards through a CSS property, so that a drag needs no rendering. */
function setDragOffset(offset: string): void {
  document.querySelector<HTMLElement>(".card-layer")?.style.setProperty("--carried", offset);
}

/** The pile under the pointer or under the card, whichever would take it. */
function dropTarget(
  state: State | null,
  source: Selection,
  { clientX, clientY }: PointerEvent,
): PileName | null {
  const card = document.querySelector(".card.dragged")?.getBoundingClientRect();
  const underPointer = pileAt(clientX, clientY);
  const underCard = card ? pileAt(card.x + card.width / 2, card.y + card.height / 2) : null;
  const open = state ? actionsFor(state, source).map((action) => action.to) : [];
  return [underPointer, underCard].find((pile) => pile && open.includes(pile)) ?? underPointer;
}

/** The card nearest to a point anywhere in the hand, so that one can be dropped past either end. */
function heldCardAt(x: number, y: number): string | undefined {
  const hand = document.querySelector(".hand");
  if (!hand || !contains(hand.getBoundingClientRect(), x, y)) return;
  const distance = (card: Element) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return Math.max(left - x, 0, x - right) + innerWidth * Math.max(top - y, 0, y - bottom);
  };
  const cards = [...hand.querySelectorAll<HTMLElement>(".held-card")];
  return cards.sort((a, b) => distance(a) - distance(b))[0]?.dataset.card;
}

function cellAt(x: number, y: number): string | undefined {
  const cells = [...document.querySelectorAll<HTMLElement>(".cell")];
  return cells.find((each) => contains(each.getBoundingClientRect(), x, y))?.dataset.box;
}

const pileAt = (x: number, y: number) => PILE_NAMES.find((name) => name === cellAt(x, y)) ?? null;

const contains = (box: DOMRect, x: number, y: number) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
