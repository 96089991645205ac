/** Draws the cards on the admin's pages, and keeps its overview up to date. */

import { renderCardPictures } from "../cards/renderCardPictures";
import { rememberTimeZone } from "../device/timeZone";

const REFRESH_MS = 3000;

function keepCurrent(now: HTMLElement): void {
  let shown = "";

  async function refresh(): Promise<void> {
    const response = await fetch(now.dataset.source ?? "", { redirect: "error" });
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    if (html !== shown) now.innerHTML = html;
    shown = html;
  }

  setInterval(() => {
    if (document.hidden) return;
    // Figures that could not be fetched again are dimmed, so that they do not pass for current.
    refresh().then(
      () => now.classList.remove("stale"),
      () => now.classList.add("stale"),
    );
  }, REFRESH_MS);
}

rememberTimeZone();
renderCardPictures();
const now = document.getElementById("now");
if (now) keepCurrent(now);
