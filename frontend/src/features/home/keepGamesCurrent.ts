/** Fetches the home page's lists of games again, so that a turn or a result shows by itself. */

import { idleSeconds, onActivity } from "../../device/activity";
import { reloadIfUpgraded } from "../../device/upgrades";

const CHECK_MS = 1000;
const IN_USE_SECONDS = 120;
const SECONDS_BETWEEN = { inUse: 5, idle: 30 };

export function keepGamesCurrent(): void {
  let fetchedAt = Date.now();

  function refreshIfDue(): void {
    const seconds = SECONDS_BETWEEN[idleSeconds() < IN_USE_SECONDS ? "inUse" : "idle"];
    if (document.hidden || Date.now() - fetchedAt < seconds * 1000) return;
    fetchedAt = Date.now();
    refresh().catch(() => {});
  }

  setInterval(refreshIfDue, CHECK_MS);
  onActivity(refreshIfDue);
}

async function refresh(): Promise<void> {
  const response = await fetch(`/games${location.search}`);
  if (!response.ok) return;
  const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
  const isClearingAGame = () => !!document.querySelector("[data-refreshed] details[open]");
  reloadIfUpgraded(fetched.documentElement.dataset.build, () => !isClearingAGame());
  if (isClearingAGame()) return;
  for (const list of fetched.querySelectorAll("[data-refreshed]")) {
    const shown = document.getElementById(list.id);
    if (!shown || shown.textContent === list.textContent) continue;
    const focused = shown.querySelector("a:focus")?.getAttribute("href");
    shown.replaceWith(list);
    list.querySelector<HTMLElement>(`a[href="${focused}"]`)?.focus();
  }
}
