/** This device's preferences. */

import { signal } from "@preact/signals";
import { onStoredChange, readStored, writeCookie, writeStored } from "./storage";

const STORAGE_KEY = "kings-corner-settings";

const SWITCHES = {
  sound: true,
  readAloud: false,
  chat: true,
  motion: true,
  dimming: true,
  sortIntoRuns: false,
  askBeforeEnding: false,
  letterKeys: true,
  englishLetters: false,
};

export type Switch = keyof typeof SWITCHES;

export interface Settings extends Record<Switch, boolean> {
  deck: "classic" | "large";
  felt: "green" | "blue" | "plum" | "slate";
  back: "red" | "blue" | "purple" | "black";
  /** The first code of the group at whose tables the hand is shown large, or "". */
  largeHandAt: string;
}

const DEFAULTS: Settings = {
  ...SWITCHES,
  deck: "classic",
  felt: "green",
  back: "red",
  largeHandAt: "",
};

export const settings = signal(DEFAULTS);

// Only the player's changes are stored, so that motion follows the system until it is changed.
const storedChanges = () => readStored<Partial<Settings>>(STORAGE_KEY, {});

function apply(next: Settings): void {
  settings.value = next;
  const { classList, dataset } = document.documentElement;
  classList.toggle("still", !next.motion);
  Object.assign(dataset, { felt: next.felt, back: next.back });
}

/** Reads the settings, and follows any change that another tab makes. */
export function loadSettings(): void {
  const motion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const load = () => apply({ ...DEFAULTS, motion, ...storedChanges() });
  load();
  onStoredChange(STORAGE_KEY, load);
}

export function changeSettings(change: Partial<Settings>): void {
  apply({ ...settings.value, ...change });
  writeStored(STORAGE_KEY, { ...storedChanges(), ...change });
  // The server writes this into each page, which would otherwise flash green as it loads.
  if (change.felt) writeCookie("kings_corner_felt", change.felt);
}

export const toggleSetting = (name: Switch) => changeSettings({ [name]: !settings.value[name] });
