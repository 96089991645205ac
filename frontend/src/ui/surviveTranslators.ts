/**
 * Keeps text up to date under a browser's translator.
 *
 * A translator replaces text nodes with elements of its own, after which Preact would go on
 * updating nodes that are no longer in the page. So each run of text is put in an element whose key
 * is that text: a change replaces the element, and the translator then translates the new one.
 */

import { type ComponentChild, Fragment, h, options, type VNode } from "preact";

const WRAPPER = "text-run";
/** These can hold nothing but text. */
const UNWRAPPED = new Set([WRAPPER, "text", "option", "textarea"]);

const isText = (child: ComponentChild) => typeof child === "string" || typeof child === "number";
const isNothing = (child: ComponentChild) => child == null || typeof child === "boolean";

export function surviveTranslators(): void {
  const earlier = options.vnode;
  options.vnode = (node: VNode) => {
    const { type, props } = node;
    const holdsText = typeof type === "string" ? !UNWRAPPED.has(type) : type === Fragment;
    if (holdsText && !isNothing(props.children)) props.children = wrapped(props.children);
    earlier?.(node);
  };
}

function wrapped(children: ComponentChild): ComponentChild {
  if (!Array.isArray(children)) return isText(children) ? wrapped([children]) : children;
  // Every child keeps its index, by which Preact matches those that have no key.
  let runEnds = 0;
  return children.map((child, index) => {
    if (index < runEnds) return null;
    if (!isText(child)) return wrapped(child);
    runEnds = index;
    while (runEnds < children.length && (isText(children[runEnds]) || isNothing(children[runEnds])))
      runEnds += 1;
    const text = children.slice(index, runEnds).filter(isText).join("");
    return text.trim() ? h(WRAPPER, { key: `${index} ${text}` }, text) : text || null;
  });
}
