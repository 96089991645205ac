/** Whether this browser gets notifications, and turning them on and off. */

import { signal } from "@preact/signals";
import { problemWith, sendToApi } from "../../device/api";
import { isApplePhoneOrTablet, isInstalled } from "../../device/installed";
import { startServiceWorker } from "../../device/serviceWorker";
import { readStored, writeStored } from "../../device/storage";
import { t } from "../../i18n/translate";
import type { PushState } from "../../protocol/pages";

type PushStatus =
  "unknown" | "insecure" | "needsInstall" | "unsupported" | "blocked" | "off" | "on";

export const pushStatus = signal<PushStatus>("unknown");
/** Why the last try at turning them on failed. */
export const pushProblem = signal("");

// Kept here too, since the request that tells the site may be lost.
const TURNED_OFF_KEY = "kings-corner-push-off";

let worker: ServiceWorkerRegistration | undefined;

/** Finds out the status, without asking the player anything. */
export async function startPush(server: PushState): Promise<void> {
  try {
    pushStatus.value = whyUnavailable() ?? (await resume(server));
  } catch {
    // As in a private window, which refuses service workers.
    pushStatus.value = worker ? "off" : "unsupported";
  }
}

/** Call it straight from a tap, or Safari will not ask. */
export async function turnPushOn(): Promise<void> {
  pushProblem.value = "";
  const permission = await Notification.requestPermission();
  if (permission === "denied") pushStatus.value = "blocked";
  if (permission !== "granted") return;
  writeStored(TURNED_OFF_KEY, false);
  try {
    pushProblem.value = await subscribe();
  } catch {
    pushProblem.value = t("This browser could not turn notifications on. Try again in a moment.");
  }
  if (!pushProblem.value) pushStatus.value = "on";
}

export async function turnPushOff(): Promise<void> {
  const subscription = await worker?.pushManager.getSubscription();
  writeStored(TURNED_OFF_KEY, true);
  await subscription?.unsubscribe();
  pushStatus.value = "off";
  // If this is lost, the push service tells the site at its next push.
  await sendToApi("push", { endpoint: subscription?.endpoint ?? "" }, "DELETE").catch(() => {});
}

/** Takes away a table's notification, once the player is looking at the table. */
export async function clearNotification(code: string): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => {});
  for (const shown of (await registration?.getNotifications?.({ tag: code })) ?? []) shown.close();
}

function whyUnavailable(): PushStatus | undefined {
  if (!isSecureContext) return "insecure";
  if ("PushManager" in window && "Notification" in window) return undefined;
  return isApplePhoneOrTablet() && !isInstalled() ? "needsInstall" : "unsupported";
}

/** Subscribes again if the server has lost track, as after a sign-in or a restore. */
async function resume(server: PushState): Promise<PushStatus> {
  worker = await startServiceWorker();
  if (Notification.permission === "denied") return "blocked";
  const subscription = await worker.pushManager.getSubscription();
  const isWanted = subscription || server.endpoint || server.wasDropped;
  if (!server.hasUser || !isWanted || readStored(TURNED_OFF_KEY, false)) return "off";
  if (subscription?.endpoint === server.endpoint) return "on";
  return Notification.permission === "granted" && !(await subscribe()) ? "on" : "off";
}

/** Resolves to the server's reason for a refusal, or to "". */
async function subscribe(): Promise<string> {
  const { pushManager } = worker as ServiceWorkerRegistration;
  const { key } = await (await fetch("/api/push")).json();
  // One that the site does not know may be dead at its service, which the browser can't tell.
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await pushManager.subscribe(options);
  return problemWith(sendToApi("push", subscription));
}
