/**
 * Translation in the style of gettext, with the English text as the key.
 *
 * The extractor reads the source, so give `t`, `tn` and `tp` plain double-quoted literals.
 */

import { formatNumber } from "./format";

export interface Catalog {
  /** By English text, or by context, U+0004 and text. A plural has one string for each form. */
  messages: Record<string, string | string[]>;
  /** The plural form of each count below 200. Larger counts repeat the second hundred. */
  plurals: number[];
}

type Values = Record<string, string | number>;

/** The page's first script leaves it there. An English page has none. */
const page = globalThis as { catalog?: Catalog };

function find(key: string, form = 0): string | undefined {
  const { catalog } = page;
  const entry = catalog && Object.hasOwn(catalog.messages, key) ? catalog.messages[key] : undefined;
  return Array.isArray(entry) ? entry[form] : entry;
}

/** Replaces each `{name}` that has a value. The others stay, for `withElements`. */
const fill = (text: string, values?: Values) =>
  values ? text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole)) : text;

/** Translates a sentence. */
export function t(text: string, values?: Values): string {
  return fill(find(text) || text, values);
}

/** Translates a sentence whose form depends on a number, which fills `{count}`. */
export function tn(singular: string, plural: string, count: number, values?: Values): string {
  const size = Math.abs(count);
  const form = page.catalog?.plurals[size < 200 ? size : 100 + (size % 100)];
  const text = find(singular, form) || (size === 1 ? singular : plural);
  return fill(text, { count: formatNumber(count), ...values });
}

/** Translates text that needs a context to tell the translator which meaning it has. */
export function tp(context: string, text: string, values?: Values): string {
  return fill(translateComputedKey(context, text), values);
}

/** Like `tp`, for a key built at run time. The extractor must list such keys by itself. */
export function translateComputedKey(context: string, text: string): string {
  return find(`${context}\u0004${text}`) || text;
}
