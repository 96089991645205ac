/** Asks for the reviews that the coach's page still lacks, and then shows what they add. */

import "../styles/coach.css";
import { renderCardPictures } from "../cards/renderCardPictures";
import { readPageJson } from "../device/pageJson";
import { t } from "../i18n/translate";

async function catchUp(notice: HTMLElement): Promise<void> {
  // One at a time, since the site makes them so, and other players may be waiting for theirs.
  for (const review of readPageJson<string[]>("unreviewed")) await fetch(review);
  const html = await (await fetch(location.pathname)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  const findings = page.getElementById("findings");
  if (findings) {
    document.getElementById("findings")?.replaceWith(findings);
    renderCardPictures(findings);
  }
  if (findings && !page.getElementById("reviewing")) notice.remove();
  else notice.textContent = t("The coach is busy. Come back later for your latest rounds.");
}

const notice = document.getElementById("reviewing");
if (notice) {
  catchUp(notice).catch(() => {
    notice.textContent = t("The site can’t be reached. Try again in a moment.");
  });
}
