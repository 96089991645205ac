/** This device's preferences. */

import { signal } from "@preact/signals";
import { readStored, writeStored } from "./storage";

const STORAGE_KEY = "kings-corner-settings";

const DEFAULTS = {
  sound: true,
  chat: true,
  motion: true,
  sortIntoRuns: false,
  askBeforeEnding: false,
  letterKeys: true,
};

export type Settings = typeof DEFAULTS;

export const settings = signal<Settings>(DEFAULTS);

// Only the player's changes are stored, so that motion follows the system until it is changed.
let changed: Partial<Settings> = {};

function apply(next: Settings): void {
  settings.value = next;
  document.documentElement.classList.toggle("still", !next.motion);
}

export function loadSettings(): void {
  changed = readStored(STORAGE_KEY, {});
  const motion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  apply({ ...DEFAULTS, motion, ...changed });
}

export function toggleSetting(name: keyof Settings): void {
  changed = { ...changed, [name]: !settings.value[name] };
  apply({ ...settings.value, ...changed });
  writeStored(STORAGE_KEY, changed);
}
