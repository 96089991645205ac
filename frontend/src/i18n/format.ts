/** Writes a number with a real minus sign, because a hyphen is too short to read as one. */
export const formatNumber = (value: number) => String(value).replace("-", "−");

/** Adds direction isolates, so that a right-to-left name does not reorder its sentence. */
export const isolate = (name: string) => `\u2068${name}\u2069`;

/** Upper-cases the first letter of a sentence that may begin with a placeholder. */
export const capitalize = (sentence: string) =>
  sentence.charAt(0).toUpperCase() + sentence.slice(1);
