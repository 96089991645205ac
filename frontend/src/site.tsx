import "./styles/site.css";
import { render } from "preact";
import { CardRow } from "./cards/CardFace";

// The pages' pictures are made of the same cards as the table.
for (const picture of document.querySelectorAll<HTMLElement>("[data-cards]")) {
  render(<CardRow cards={(picture.dataset.cards ?? "").split(" ")} />, picture);
}
