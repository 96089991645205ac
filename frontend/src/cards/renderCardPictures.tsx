import { render } from "preact";
import { CardRow } from "./CardRow";

/** Draws the cards that a server-made page names in `data-cards`, as the table does. */
export function renderCardPictures(root: ParentNode = document): void {
  for (const picture of root.querySelectorAll<HTMLElement>("[data-cards]")) {
    const { cards = "", width } = picture.dataset;
    render(<CardRow cards={cards.split(" ")} widthPx={Number(width ?? 0)} />, picture);
  }
}
