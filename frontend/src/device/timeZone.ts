const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Tells the server this device's time zone, by a cookie. Returns whether that is news to it. */
export function rememberTimeZone(): boolean {
  const cookie = `kings_corner_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isSet = () => document.cookie.split("; ").includes(cookie);
  if (isSet()) return false;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
  document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  return isSet();
}
