/** Resolves once the site's service worker is active. It rejects where a browser allows none. */
export async function startServiceWorker(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register("/static/service-worker.js", { scope: "/" });
  return navigator.serviceWorker.ready;
}
