/** Moves a page that was left open onto the site's new scripts, after an upgrade. */

import { readStored, takeStored, writeStored } from "./storage";

const RELOADED_FOR_KEY = "kings-corner-reloaded-for";
const CHECK_MS = 1000;

const ownBuild = () => document.documentElement.dataset.build ?? "";
const markerKey = () => `kings-corner-upgraded:${location.pathname}`;

let isWaiting = false;

/** Reloads at the first moment that `isSafe`, if the server's build is not this page's. */
export function reloadIfUpgraded(serverBuild: string | undefined, isSafe: () => boolean): void {
  if (!serverBuild || serverBuild === ownBuild() || isWaiting) return;
  // While two releases are both serving, a reload may get the same page again.
  const attempt = `${ownBuild()}>${serverBuild} ${location.pathname}`;
  if (readStored(RELOADED_FOR_KEY, "") === attempt) return;
  isWaiting = true;
  const timer = setInterval(() => {
    const fields = document.querySelectorAll<HTMLInputElement>("input:not([type], [readonly])");
    const hasTyping = [...fields].some(
      ({ value, defaultValue }) => value && value !== defaultValue,
    );
    if (hasTyping || !isSafe()) return;
    clearInterval(timer);
    writeStored(RELOADED_FOR_KEY, attempt);
    writeStored(markerKey(), true);
    location.reload();
  }, CHECK_MS);
}

/** Whether this page was loaded by an upgrade, and so not by a person. It answers once. */
export const wasReloadedByUpgrade = () => takeStored(markerKey(), false);
