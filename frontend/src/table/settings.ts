/** This device's preferences. */

import { effect, signal } from "@preact/signals";

const STORAGE_KEY = "kings-corner-settings";

const DEFAULTS = {
  sound: true,
  motion: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  sortIntoRuns: false,
  askBeforeEnding: false,
  letterKeys: true,
};

export type Settings = typeof DEFAULTS;

// Only what was changed is stored, so that motion goes on following the system until then.
let changed: Partial<Settings> = {};
try {
  changed = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
} catch {
  // Storage can be switched off, and the defaults will do.
}

export const settings = signal<Settings>({ ...DEFAULTS, ...changed });

export function toggle(name: keyof Settings): void {
  changed = { ...changed, [name]: !settings.value[name] };
  settings.value = { ...DEFAULTS, ...changed };
  localStorage.setItem(STORAGE_KEY, JSON.stringify(changed));
}

effect(() => {
  document.documentElement.classList.toggle("still", !settings.value.motion);
});
