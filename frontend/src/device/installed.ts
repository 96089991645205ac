/** Whether the site was opened from its icon, and not in a browser's tab. */
export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** Whether this is an iPhone or an iPad. An iPad says that it is a Mac. */
export const isApplePhoneOrTablet = () =>
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
