import type { ComponentChildren } from "preact";

/**
 * Fills the placeholders of a translated sentence with elements.
 *
 * Pass players' names here too, and not to `t`: a name may itself look like a placeholder.
 */
export function withElements(
  sentence: string,
  elements: Record<string, ComponentChildren>,
): ComponentChildren[] {
  // Splitting on a capturing group puts the placeholders' names at the odd indexes.
  return sentence
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 ? (elements[part] ?? `{${part}}`) : part));
}
