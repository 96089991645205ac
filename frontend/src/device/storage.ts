/** What this device keeps. Errors are ignored, because storage can be switched off or full. */

const YEAR_SECONDS = 365 * 24 * 60 * 60;

export function readStored<Value>(key: string, otherwise: Value): Value {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function writeStored(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The value is not saved, and the site works without it.
  }
}

/** Reads a value and removes it. */
export function takeStored<Value>(key: string, otherwise: Value): Value {
  const value = readStored(key, otherwise);
  if (value !== otherwise) localStorage.removeItem(key);
  return value;
}

/** Calls the listener when another tab changes the value. */
export function onStoredChange(key: string, listener: () => void): void {
  addEventListener("storage", (event) => event.key === key && listener());
}

export function writeCookie(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}
