/** Resolves once the site's service worker is active. It rejects where a browser allows none. */
export async function startServiceWorker(): Promise<ServiceWorkerRegistration> {
  const registered = navigator.serviceWorker.register("/static/service-worker.js", { scope: "/" });
  // Chromium may never answer `register` if the page before this one left during its own call.
  await Promise.race([registered, navigator.serviceWorker.ready]);
  return navigator.serviceWorker.ready;
}
