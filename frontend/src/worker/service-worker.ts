/** Shows each push as a notification, and opens its table at a tap. It can import nothing. */

declare const self: ServiceWorkerGlobalScope;

interface Notice {
  title: string;
  body: string;
  url: string;
  tag: string;
}

self.addEventListener("install", () => self.skipWaiting());

// Every push must show something, or Safari ends the subscription.
self.addEventListener("push", (event) => {
  const { title, body, url, tag }: Notice = (event.data as PushMessageData).json();
  // The path alone, since this browser's player is known only at the address it subscribed from.
  const data = new URL(url).pathname;
  // One with the same tag is replaced, and `renotify` has the phone sound all the same.
  const options = { body, tag, data, renotify: true, icon: "/static/icon-192.png" };
  event.waitUntil(self.registration.showNotification(title, options));
});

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
