/** Writes a number with a real minus sign, because a hyphen is too short to read as one. */
export const formatNumber = (value: number) => String(value).replace("-", "−");

/** Adds direction isolates, so that a right-to-left name does not reorder its sentence. */
export const isolate = (name: string) => `\u2068${name}\u2069`;

/** Upper-cases the first letter of a sentence that may begin with a placeholder. */
export const capitalize = (sentence: string) =>
  sentence.charAt(0).toUpperCase() + sentence.slice(1);

/** A day and a time in this device's time zone, as "Thursday, Dec 31, 4:00 PM". */
export const formatMoment = (iso: string) =>
  new Date(iso).toLocaleString(document.documentElement.lang, {
    weekday: "long",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
