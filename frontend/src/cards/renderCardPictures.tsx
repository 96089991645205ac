import { render } from "preact";
import { CardRow } from "./CardRow";

/** Draws the cards that a server-made page names in `data-cards`, as the table does. */
export function renderCardPictures(): void {
  for (const picture of document.querySelectorAll<HTMLElement>("[data-cards]")) {
    render(<CardRow cards={(picture.dataset.cards ?? "").split(" ")} />, picture);
  }
}
