import { writeCookie } from "./storage";

const COOKIE = "kings_corner_zone";

/** Tells the server this device's time zone, by a cookie. Returns whether that is news to it. */
export function rememberTimeZone(): boolean {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isSet = () => document.cookie.split("; ").includes(`${COOKIE}=${zone}`);
  if (isSet()) return false;
  writeCookie(COOKIE, zone);
  return isSet();
}
