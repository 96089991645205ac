/** Animates cards that appear or disappear. One that stays face up moves by a CSS transition. */

import { settings } from "../device/settings";
import { HEIGHT_PER_WIDTH, type Spot } from "./layout";

/** A card is drawn at this width and scaled, so that every change is one transform. */
const DRAWN_WIDTH = 100;
const TRAVEL = { duration: 380, easing: "cubic-bezier(0.25, 0.7, 0.3, 1)" };

/** The card turns and scales about its middle. */
export function transformFor({ x, y, width, angle = 0, drop = 0 }: Spot): string {
  const growth = (width - DRAWN_WIDTH) / 2;
  const place = `translate(${x + growth}px, ${y + drop + growth * HEIGHT_PER_WIDTH}px)`;
  return `${place} rotate(${angle}deg) scale(${width / DRAWN_WIDTH})`;
}

export function animateIn(card: HTMLElement, from: Spot, delay: number): void {
  if (!settings.value.motion) return;
  const frames = [{ transform: transformFor(from), opacity: 0 }, { opacity: 1, offset: 0.15 }, {}];
  card.animate(frames, { ...TRAVEL, delay, fill: "backwards" });
}

/** Flies a temporary element to `to`, fading out, and then removes it. */
export function animateOut(ghost: HTMLElement, to: Spot, delay = 0): void {
  if (!settings.value.motion) return;
  document.querySelector(".ghosts")?.append(ghost);
  ghost.style.opacity = "0";
  const frames = [
    { opacity: 1 },
    { opacity: 1, offset: 0.85 },
    { transform: transformFor(to), opacity: 0 },
  ];
  ghost.animate(frames, { ...TRAVEL, delay }).onfinish = () => ghost.remove();
}

export function createCardBack(spot: Spot): HTMLElement {
  const back = Object.assign(document.createElement("div"), { className: "card back" });
  back.style.transform = transformFor(spot);
  return back;
}
