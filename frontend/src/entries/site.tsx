import { renderCardPictures } from "../cards/renderCardPictures";
import { isInstalled } from "../device/installed";
import { startServiceWorker } from "../device/serviceWorker";
import { rememberTimeZone } from "../device/timeZone";
import { startGameAlerts } from "../features/notices/gameAlerts";
import { sendPuzzlesOnDevice, today } from "../features/streak/streak";
import { connectPage } from "../transport/pageSocket";
import { enhanceParts } from "../transport/parts";
import { preparePage } from "../ui/preparePage";
import "../styles/site.css";

// A first visit is answered in UTC, where it may be another day.
const servedDay = document.querySelector<HTMLElement>("[data-today]")?.dataset.today;
if (servedDay && rememberTimeZone() && servedDay !== today()) location.reload();
preparePage();
enhanceParts(renderCardPictures);

const notice = document.getElementById("site-notice");
// A page that is kept for offline play has no site to hear from.
if (notice && !notice.closest("[data-offline]"))
  connectPage((text) => notice.replaceChildren(text));
startGameAlerts();
// Standings are the same for everyone, so each browser marks its own player's line.
enhanceParts((root) => {
  const own = `[data-user="${document.documentElement.dataset.user}"]`;
  for (const line of root.querySelectorAll(own)) line.setAttribute("aria-current", "true");
});

const isHome = !!document.querySelector(".page.home");
if (isHome) sendPuzzlesOnDevice().then((wasNews) => wasNews && location.reload());

// Every browser gets the page that says it is offline. One that has the game also gets upgrades.
addEventListener("load", async () => {
  try {
    await startServiceWorker();
    if (isHome && (await caches.match("/offline/home", { ignoreVary: true })))
      await (await import("../features/offline/download")).download();
  } catch {
    // The site works without either, and an earlier download is still whole.
  }
});

// Forms that need no tap. They are forms so that a program which only fetches the page does nothing.
for (const form of document.querySelectorAll<HTMLFormElement>("form[data-submit]")) {
  if (form.dataset.submit === "at-once" || isInstalled()) form.submit();
}
