/**
 * Sends a card that has just been played on its way a frame before the table is drawn again, which
 * on a slow phone takes longer than everything else between the tap and the card moving.
 */

import { options } from "preact";
import { useEffect } from "preact/hooks";
import { settings } from "../device/settings";
import { useSession } from "../session/context";
import { transformFor } from "./animation";
import { placePileCards } from "./placedCards";
import type { Boxes } from "./useBoxes";

let nextFrame: Promise<unknown> | undefined;

options.debounceRendering = (draw) =>
  queueMicrotask(() => (nextFrame ? nextFrame.then(draw) : draw()));

export function useHeadStart(boxes: Boxes): void {
  const { state, inFlight } = useSession();
  useEffect(
    () =>
      inFlight.subscribe((actions) => {
        const card = document.querySelector<HTMLElement>(".card.selected.in-hand:not(.dragged)");
        const shown = state.peek();
        if (!actions.length || !card || !shown || nextFrame || !settings.peek().motion) return;
        const placed = placePileCards(shown, boxes).find((each) => each.card === card.dataset.card);
        if (!placed) return;
        const before = card.style.transform;
        card.style.transform = transformFor(placed.spot);
        const painted = new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        nextFrame = painted.then(() => {
          // As Preact left it, in case the play has been refused meanwhile.
          card.style.transform = before;
          nextFrame = undefined;
        });
      }),
    [boxes],
  );
}
