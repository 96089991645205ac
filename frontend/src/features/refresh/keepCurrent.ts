/** Fetches the parts of a page that are marked `data-refreshed` again, so that news shows by itself. */

import { idleSeconds, onActivity } from "../../device/activity";
import { reloadIfUpgraded } from "../../device/upgrades";

const CHECK_MS = 500;
const IN_USE_SECONDS = 120;

interface Options {
  url: string;
  secondsBetween: { inUse: number; idle: number };
  onRefreshed?: () => void;
}

/** Returns a function that fetches them at once. */
export function keepCurrent({ url, secondsBetween, onRefreshed }: Options): () => Promise<void> {
  let fetchedAt = Date.now();
  let [latest, shown] = [0, 0];

  async function refresh(): Promise<void> {
    fetchedAt = Date.now();
    const own = ++latest;
    const response = await fetch(url).catch(() => null);
    // The viewer has been removed, or what the page showed is gone. The page itself will say which.
    if (response && [403, 404].includes(response.status)) return location.reload();
    const text = response?.ok ? await response.text().catch(() => "") : "";
    if (!text || own < shown) return;
    shown = own;
    replaceParts(new DOMParser().parseFromString(text, "text/html"));
    onRefreshed?.();
  }

  function refreshIfDue(): void {
    const seconds = secondsBetween[idleSeconds() < IN_USE_SECONDS ? "inUse" : "idle"];
    if (!document.hidden && Date.now() - fetchedAt >= seconds * 1000) refresh();
  }

  setInterval(refreshIfDue, CHECK_MS);
  onActivity(refreshIfDue);
  return refresh;
}

function replaceParts(fetched: Document): void {
  const isConfirming = (part: ParentNode) => !!part.querySelector("details[open] form");
  reloadIfUpgraded(fetched.documentElement.dataset.build, () => !isConfirming(document));
  for (const part of fetched.querySelectorAll("[data-refreshed]")) {
    const shown = document.getElementById(part.id);
    if (!shown || summary(shown) === summary(part) || isConfirming(shown)) continue;
    const focused = shown.querySelector("a:focus")?.getAttribute("href");
    const wasOpen = !!shown.querySelector("details.more[open]");
    // The element itself stays, so that it keeps its scroll and a screen reader hears of the change.
    shown.replaceChildren(...part.childNodes);
    shown.querySelector("details.more")?.toggleAttribute("open", wasOpen);
    shown.querySelector<HTMLElement>(`a[href="${focused}"]`)?.focus();
  }
}

/** What a part says and where it leads. Its markup differs every time, by the forms' tokens. */
const summary = (part: Element) =>
  part.textContent + [...part.querySelectorAll("a")].map((link) => link.getAttribute("href"));
