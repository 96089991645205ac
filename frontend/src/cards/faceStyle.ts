import { settings } from "../device/settings";

/** The classic deck has all its pips or the whole figure where there is room, and else less. */
export type FaceStyle = "full" | "small" | "largePrint";

let fullFromPx = 88;

/** For a screen that is read from across a room. The small face's rank is half as large again. */
export function keepRanksLarge(): void {
  fullFromPx = Infinity;
}

/** The part of a card's width that holds its rank and suit, and must show when it is covered. */
export const INDEX_WIDTH: Record<FaceStyle, number> = { full: 0.29, small: 0.43, largePrint: 0.5 };

export function faceStyle(widthPx = 0): FaceStyle {
  if (settings.value.deck === "large") return "largePrint";
  return widthPx >= fullFromPx ? "full" : "small";
}
