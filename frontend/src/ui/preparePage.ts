import { guardAgainstDoubleTaps } from "../device/doubleTaps";
import { loadSettings } from "../device/settings";
import { rememberTimeZone } from "../device/timeZone";
import { surviveTranslators } from "./surviveTranslators";

/** What every page of the players' does before it renders anything. */
export function preparePage(): void {
  // `styles/too-old.css` catches most old browsers, even those that can't run this.
  if (!window.HTMLDialogElement || !Array.prototype.findLast)
    document.documentElement.classList.add("unsupported");
  loadSettings();
  rememberTimeZone();
  guardAgainstDoubleTaps();
  surviveTranslators();
}
