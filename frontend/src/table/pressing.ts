/** Turns presses on a card or a pile into taps and drags, for mouse, touch and pen alike. */

import { signal } from "@preact/signals";
import { focusAfterTap } from "./keyboard";
import { actionsOf, canPickUp, isSelected, place, select, tap } from "./moves";
import { hint, type Selection, selection, state } from "./store";
import { isYourTurn, type PileName } from "./types";

const DRAG_STARTS_PX = 8;
/** A shaky finger wanders further than this, but lifts within it. */
const SAME_PLACE_PX = 24;
const CLICK_FOLLOWS_MS = 400;

/** Whether the selection is being dragged. */
export const dragging = signal(false);

const DOUBLE_TAP_MS = 250;

let lastPressed: EventTarget | null = null;
let releasedAt = -Infinity;

/** The event handlers for a card in hand, or for a pile's cell. */
export function pressable(source: Selection) {
  return {
    onPointerDown: (event: PointerEvent) => {
      if (!event.isPrimary || event.button !== 0) return;
      const isRepeat =
        event.currentTarget === lastPressed && event.timeStamp - releasedAt < DOUBLE_TAP_MS;
      lastPressed = event.currentTarget;
      follow(source, event, isRepeat);
    },
    // A click with no press before it comes from a keyboard or a screen reader.
    onClick: (event: MouseEvent) => {
      if (event.detail > 0 && event.timeStamp - releasedAt < CLICK_FOLLOWS_MS) return;
      tap(source);
      focusAfterTap();
    },
    // The click that follows a touch would land on whatever the tap has just opened.
    onTouchEnd: (event: TouchEvent) => event.cancelable && event.preventDefault(),
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}

/** The second half of a double tap may drag, but as a tap it would only undo the first. */
function follow(source: Selection, down: PointerEvent, isRepeat: boolean): void {
  const pressed = (down.currentTarget as HTMLElement).getBoundingClientRect();
  const before = { selection: selection.value, hint: hint.value };
  const listening = new AbortController();
  const distance = (event: PointerEvent) =>
    Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);

  function move(event: PointerEvent): void {
    const now = state.value;
    if (!event.isPrimary || !now || !isYourTurn(now) || !canPickUp(now, source)) return;
    if (!dragging.value && distance(event) < DRAG_STARTS_PX) return;
    if (!isSelected(source)) select(source);
    dragging.value = true;
    carry(`${event.clientX - down.clientX}px ${event.clientY - down.clientY}px`);
  }

  function release(event: PointerEvent): void {
    if (!event.isPrimary) return;
    releasedAt = event.timeStamp;
    const target = dragging.value ? dropTarget(source, event) : null;
    const wasTap =
      distance(event) < SAME_PLACE_PX || contains(pressed, event.clientX, event.clientY);
    if (wasTap || !target) putBack();
    else stop();
    if (wasTap && !isRepeat) tap(source);
    if (!wasTap && target) place(source, target);
  }

  function putBack(): void {
    if (dragging.value) [selection.value, hint.value] = [before.selection, before.hint];
    stop();
  }

  function stop(): void {
    listening.abort();
    dragging.value = false;
    carry("");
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

/** Set on the layer and read by the dragged cards, so that following a finger renders nothing. */
function carry(offset: string): void {
  document.querySelector<HTMLElement>(".card-layer")?.style.setProperty("--carried", offset);
}

/** The pile under the pointer or under the card, whichever would take it. */
function dropTarget(source: Selection, { clientX, clientY }: PointerEvent): PileName | null {
  const card = document.querySelector(".card.dragged")?.getBoundingClientRect();
  const underPointer = pileAt(clientX, clientY);
  const underCard = card ? pileAt(card.x + card.width / 2, card.y + card.height / 2) : null;
  const open = state.value ? actionsOf(state.value, source).map((action) => action.to) : [];
  return [underPointer, underCard].find((pile) => pile && open.includes(pile)) ?? underPointer;
}

function pileAt(x: number, y: number): PileName | null {
  const cells = [...document.querySelectorAll<HTMLElement>(".cell:not(.stock)")];
  const cell = cells.find((each) => contains(each.getBoundingClientRect(), x, y));
  return (cell?.dataset.box as PileName | undefined) ?? null;
}

const contains = (box: DOMRect, x: number, y: number) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
