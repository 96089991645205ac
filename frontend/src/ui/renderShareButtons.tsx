import { render } from "preact";
import { ShareButtons } from "./ShareButtons";

/** Puts the buttons that share a link wherever a server-made page names one in `data-share`. */
export function renderShareButtons(root: ParentNode): void {
  for (const place of root.querySelectorAll<HTMLElement>("[data-share]")) {
    const isNextStep = !!place.closest("[data-next-step]");
    render(<ShareButtons url={place.dataset.share ?? ""} isNextStep={isNextStep} />, place);
  }
}
