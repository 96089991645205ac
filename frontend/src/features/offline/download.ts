/**
 * Downloads the game into a cache that the service worker reads.
 *
 * Each version of the site has a cache of its own, and the one before is deleted only once the new
 * one is whole and has been seen to run. So a download is never left half old and half new.
 */

import { startServiceWorker } from "../../device/serviceWorker";
import { t } from "../../i18n/translate";
import { startEngine } from "../../transport/engine";

interface Listing {
  version: string;
  engineUrl: string;
  files: { url: string; bytes: number }[];
}

const PREFIX = "offline-";
/** It is stored last, and so marks a download as whole. */
const HOME = "/offline/home";
const NEVER_CHANGES = /^\/static\/(assets|python)\//;
const IS_PAGE = /^\/offline\/\w+$/;

/** A failure whose message is for the player. */
export class DownloadError extends Error {}

/** Why this browser can't keep the game, or "". */
export function whyImpossible(): string {
  if (!isSecureContext)
    return t(
      "Browsers allow offline play only at an address that starts with https. Ask whoever runs this site for one.",
    );
  if (!("serviceWorker" in navigator && "caches" in window && "WebAssembly" in window))
    return t("This browser can’t keep the game. If this is a private window, try an ordinary one.");
  if (isTooOldForPyodide(navigator.userAgent))
    return t(
      "Offline play needs iOS or Safari 16.4, or Chrome 112. Update this browser, or use another.",
    );
  return "";
}

export function isTooOldForPyodide(browser: string): boolean {
  const chrome = browser.match(/Chrome\/(\d+)/);
  if (chrome) return Number(chrome[1]) < 112;
  // Every browser on an iPhone is its Safari underneath.
  const [, major, minor] =
    browser.match(/ OS (\d+)_(\d+).* like Mac/) ??
    browser.match(/Version\/(\d+)\.(\d+).*Safari/) ??
    [];
  return 100 * Number(major) + Number(minor) < 1604;
}

export const hasDownload = async () => !!(await caches.match(HOME, { ignoreVary: true }));

/** Fetches whatever is missing or out of date. `onProgress` is given the share that is done. */
export const download = (onProgress: (share: number) => void = () => {}): Promise<void> =>
  navigator.locks.request("download", async () => {
    await startServiceWorker().catch(() => {
      throw new DownloadError(
        t("This browser can’t keep the game. If this is a private window, try an ordinary one."),
      );
    });
    const listing = await fetchListing();
    const cache = await caches.open(PREFIX + listing.version);
    if (!(await cache.match(HOME, { ignoreVary: true }))) await fill(cache, listing, onProgress);
    await removeDownloads(PREFIX + listing.version);
  });

export async function removeDownloads(except = ""): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== except);
  await Promise.all(names.map((name) => caches.delete(name)));
}

async function fill(cache: Cache, listing: Listing, onProgress: (share: number) => void) {
  const total = listing.files.reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  function count(bytes: number): void {
    received += bytes;
    onProgress(Math.min(1, received / total));
  }

  const pages = listing.files.filter(({ url }) => IS_PAGE.test(url));
  const others = listing.files.filter(({ url }) => !IS_PAGE.test(url));
  await Promise.all(
    others.map(async ({ url, bytes }) => {
      const known = NEVER_CHANGES.test(url) && (await caches.match(url, { ignoreVary: true }));
      if (known) count(bytes);
      await cache.put(url, known || (await fetchCounting(url, count)));
    }),
  );
  await checkThatItRuns(listing);
  const fetched = await Promise.all(pages.map(({ url }) => fetchCounting(url, count)));
  // The pages name their scripts, which an upgrade in the meantime would have changed.
  if ((await fetchListing()).version !== listing.version) throw new Error("The site has changed.");
  for (const [index, { url }] of pages.entries()) await cache.put(url, fetched[index] as Response);
}

const fetchListing = async (): Promise<Listing> => (await fetchWhole("/offline/files")).json();

async function fetchWhole(url: string): Promise<Response> {
  // Past the service worker, but into the browser's own cache, from which the trial run reads.
  const response = await fetch(url, { cache: "reload" });
  // A redirect is a hotel's or a proxy's sign-in page.
  if (!response.ok || response.redirected) throw new Error(`${url} was not sent.`);
  return response;
}

async function fetchCounting(url: string, count: (bytes: number) => void): Promise<Response> {
  const response = await fetchWhole(url);
  const reader = (response.clone().body as ReadableStream<Uint8Array>).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read())
    count(part.value.length);
  return response;
}

async function checkThatItRuns({ engineUrl }: Listing): Promise<void> {
  const engine = startEngine(engineUrl);
  try {
    await engine.ask({ type: "lesson", number: 1 });
  } catch {
    await fetchListing(); // If this fails too, the fault is the connection's.
    throw new DownloadError(
      t("This browser can’t run the game by itself. Update it, or use another."),
    );
  } finally {
    engine.stop();
  }
}
