import { settings } from "../device/settings";

/** The classic deck has all its pips or the whole figure where there is room, and else less. */
export type FaceStyle = "full" | "small" | "largePrint";

const FULL_FROM_PX = 88;

/** The part of a card's width that holds its rank and suit, and must show when it is covered. */
export const INDEX_WIDTH: Record<FaceStyle, number> = { full: 0.29, small: 0.43, largePrint: 0.5 };

export function faceStyle(widthPx = 0): FaceStyle {
  if (settings.value.deck === "large") return "largePrint";
  return widthPx >= FULL_FROM_PX ? "full" : "small";
}
