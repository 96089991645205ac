/** This device's preferences. */

import { effect, signal } from "@preact/signals";
import { keep, recall } from "../ui/storage";

const STORAGE_KEY = "kings-corner-settings";

const DEFAULTS = {
  sound: true,
  chat: true,
  motion: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  sortIntoRuns: false,
  askBeforeEnding: false,
  letterKeys: true,
};

export type Settings = typeof DEFAULTS;

// Only what was changed is stored, so that motion goes on following the system until then.
let changed = recall<Partial<Settings>>(STORAGE_KEY, {});

export const settings = signal<Settings>({ ...DEFAULTS, ...changed });

export function toggle(name: keyof Settings): void {
  changed = { ...changed, [name]: !settings.value[name] };
  settings.value = { ...DEFAULTS, ...changed };
  keep(STORAGE_KEY, changed);
}

effect(() => {
  document.documentElement.classList.toggle("still", !settings.value.motion);
});
