/** Journeys that begin or end out of sight. A card that stays face up just changes its transform. */

import type { Spot } from "./layout";
import { settings } from "./settings";

/** A card is drawn at this width and scaled, so that every change is one transform. */
const DRAWN_WIDTH = 100;
const TRAVEL = { duration: 380, easing: "cubic-bezier(0.25, 0.7, 0.3, 1)" };

export const transform = ({ x, y, width }: Spot) =>
  `translate(${x}px, ${y}px) scale(${width / DRAWN_WIDTH})`;

export function arrive(card: HTMLElement, from: Spot, delay: number): void {
  if (!settings.value.motion) return;
  const frames = [{ transform: transform(from), opacity: 0 }, { opacity: 1, offset: 0.15 }, {}];
  card.animate(frames, { ...TRAVEL, delay, fill: "backwards" });
}

/** Sends a throwaway element from where it is to somewhere cards are hidden, and removes it. */
export function depart(ghost: HTMLElement, to: Spot, delay = 0): void {
  if (!settings.value.motion) return;
  document.querySelector(".ghosts")?.append(ghost);
  ghost.style.opacity = "0";
  const frames = [
    { opacity: 1 },
    { opacity: 1, offset: 0.85 },
    { transform: transform(to), opacity: 0 },
  ];
  ghost.animate(frames, { ...TRAVEL, delay }).onfinish = () => ghost.remove();
}

export function faceDownAt(spot: Spot): HTMLElement {
  const back = Object.assign(document.createElement("div"), { className: "card back" });
  back.style.transform = transform(spot);
  return back;
}
