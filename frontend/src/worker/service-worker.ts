/**
 * Shows each push as a notification, and answers for the site when it can't be reached.
 * It can import nothing. `features/offline/download.ts` fills the caches that it reads.
 */

declare const self: ServiceWorkerGlobalScope;

interface Notice {
  title: string;
  body: string;
  url: string;
  tag: string;
}

const UNAVAILABLE = "/offline/unavailable";
const HOME = "/offline/home";
const PLAY = "/offline/play";
/** What a proxy or a tunnel answers when the host's computer is off. */
const GATEWAY_ERRORS = [502, 503, 504, 521, 522, 523, 524, 530];
/** The pages that a download replaces if the site is slow to answer, as a sleeping laptop is. */
const REPLACEABLE = /^\/($|installed\/|learn|puzzles|rules|offline$)/;
const PATIENCE_MS = 4000;

const kept = (url: string) => caches.match(url, { ignoreVary: true });

/** Undefined until a page has been asked for since this worker last started. */
let hasDownload: boolean | undefined;

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(keepUnavailablePage());
});

/** Fetches the page that says the site can't be reached, unless it is kept in that language. */
async function keepUnavailablePage(language?: string): Promise<void> {
  try {
    const cache = await caches.open("unavailable");
    const page = await cache.match(UNAVAILABLE, { ignoreVary: true });
    if (page && page.headers.get("Content-Language") === language) return;
    const fetched = await fetch(UNAVAILABLE);
    // A redirect is a hotel's or a proxy's sign-in page.
    if (fetched.ok && !fetched.redirected) await cache.put(UNAVAILABLE, fetched);
  } catch {
    // Notifications must work even where nothing can be stored.
  }
}

self.addEventListener("activate", (event) => {
  event.waitUntil(self.registration.navigationPreload?.enable());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") return event.respondWith(openPage(event, pathname));
  const mayBeKept = pathname.startsWith("/static/") || pathname.startsWith("/offline/engine-");
  // The download itself asks with "reload".
  if (mayBeKept && hasDownload !== false && request.cache !== "reload")
    event.respondWith(
      kept(pathname).then(
        (found) => found ?? fetch(request),
        () => fetch(request),
      ),
    );
});

async function openPage(event: FetchEvent, path: string): Promise<Response> {
  const fetched = Promise.resolve(event.preloadResponse)
    .then((preloaded): Promise<Response> => preloaded ?? fetch(event.request))
    .catch(() => undefined);
  event.waitUntil(fetched);
  const standIn = await kept(pageInPlaceOf(path)).catch(() => undefined);
  hasDownload = !!standIn && !!(await kept(HOME));
  if (standIn && hasDownload && [HOME, PLAY].includes(path)) return standIn;

  const gaveUp = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await (hasDownload && REPLACEABLE.test(path)
    ? Promise.race([fetched, gaveUp])
    : fetched);
  // The player may have changed their language.
  const language = response?.ok && response.headers.get("Content-Language");
  if (language && !path.startsWith("/admin/")) event.waitUntil(keepUnavailablePage(language));
  // The site's own 503, which says what is wrong, has a language.
  const isOwn = response?.headers.has("Content-Language");
  if (response && (isOwn || !GATEWAY_ERRORS.includes(response.status))) return response;
  return (hasDownload ? standIn : await kept(UNAVAILABLE)) ?? response ?? Response.error();
}

function pageInPlaceOf(path: string): string {
  if (path === "/learn" || path === "/rules") return `/offline${path}`;
  return /^\/(learn|puzzles)(\/\d+)?$/.test(path) || path === PLAY ? PLAY : HOME;
}

// Every push must show something, or Safari ends the subscription.
self.addEventListener("push", (event) => {
  const { title, body, url, tag }: Notice = (event.data as PushMessageData).json();
  // The path alone, since this browser's player is known only at the address it subscribed from.
  const data = new URL(url).pathname;
  // `renotify` has the phone sound even for one that replaces another.
  const options = { body, tag, data, renotify: true, icon: "/static/icon-192.png" };
  event.waitUntil(closeAll(tag).then(() => self.registration.showNotification(title, options)));
});

/** Other browsers replace a notification that has the same tag, but iOS would show both. */
async function closeAll(tag: string): Promise<void> {
  for (const shown of await self.registration.getNotifications({ tag }).catch(() => []))
    shown.close();
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

/** The push service has ended this browser's subscription, or replaced it. */
async function subscribeAgain(): Promise<void> {
  const { key, csrf } = await (await fetch("/api/push")).json();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const body = JSON.stringify(await self.registration.pushManager.subscribe(options));
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
  await fetch("/api/push", { method: "POST", headers, body });
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function show(path: string): Promise<unknown> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

export type {};
