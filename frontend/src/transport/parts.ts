/** Puts what the server pushes into the parts of the page that are marked `data-feed`. */

import { csrfToken } from "../device/api";

/** The event to dispatch on the document after adding or removing a part. */
export const FEEDS_CHANGED = "feedschanged";

const PARTS = "[data-feed]";
const LEAST_MS_BETWEEN_RELOADS = 10_000;
/** Longer than a click takes. */
const PRESS_MS = 400;

/** A pushed form has no tokens, since one rendering serves many people. */
const withoutTokens = (part: Element) => part.innerHTML.replace(/<input type="hidden".*?>/g, "");

const partsIn = (root: ParentNode) => [...root.querySelectorAll<HTMLElement>(PARTS)];

/** Each part as the server last gave it. Scripts and translators change the page's. */
const given = new WeakMap<Element, string>();
const listeners: ((part: HTMLElement) => void)[] = [];

/** A hidden page gets only its alerts, so that its chat does not count as read. */
export const feedsOnPage = () =>
  [...new Set(partsIn(document).map(({ dataset }) => dataset.feed ?? ""))].filter(
    (feed) => !document.hidden || feed === "alerts",
  );

export const hasLiveParts = () =>
  partsIn(document).some(({ dataset }) => dataset.feed !== "alerts");

/** Calls the listener now for the whole page, and then for each part that changes. */
export function enhanceParts(listener: (root: HTMLElement) => void): void {
  if (!listeners.length) for (const part of partsIn(document)) given.set(part, withoutTokens(part));
  listeners.push(listener);
  listener(document.body);
}

export function showParts(html: string | null): void {
  if (html === null) reloadToExplain();
  // A row can move to another part, as a game does when it becomes the most urgent one.
  const questions = [...document.querySelectorAll(`${PARTS} details`)].filter((details) =>
    details.querySelector("form"),
  );
  for (const part of partsIn(new DOMParser().parseFromString(html ?? "", "text/html"))) {
    const shown = document.getElementById(part.id);
    const content = withoutTokens(part);
    if (!shown || given.get(shown) === content) continue;
    given.set(shown, content);
    const show = () => {
      if (given.get(shown) !== content) return;
      replace(shown, part, questions);
      for (const listener of listeners) listener(shown);
    };
    // A link or a button that is replaced while it is pressed would lose the click.
    if (shown.matches(":active")) setTimeout(show, PRESS_MS);
    else show();
  }
}

/** The viewer has been removed, or what the page showed is gone. The page itself will say which. */
export function reloadToExplain(): void {
  const wait = (history.state?.reloadedAt ?? 0) + LEAST_MS_BETWEEN_RELOADS - Date.now();
  setTimeout(
    () => {
      // Not while a restore is running: its form opens the next page itself when it is done.
      if (document.querySelector("form[data-working]")) return;
      // This also keeps the reload from sending a form again.
      history.replaceState({ reloadedAt: Date.now() }, "");
      location.reload();
    },
    Math.max(0, wait),
  );
}

/** The element itself stays, so that it keeps its scroll and a screen reader hears of the change. */
function replace(shown: HTMLElement, part: HTMLElement, questions: Element[]): void {
  const focused = shown.querySelector("a:focus")?.getAttribute("href");
  const earlier = [...shown.querySelectorAll("details"), ...questions];
  const wereOpen = new Set(earlier.filter((each) => each.matches("[open]")).map(purposeOf));
  shown.replaceChildren(...part.childNodes);
  for (const details of shown.querySelectorAll("details"))
    details.open ||= wereOpen.has(purposeOf(details));
  const tokens = {
    csrfmiddlewaretoken: csrfToken(),
    for_user: document.documentElement.dataset.user,
  };
  for (const form of shown.querySelectorAll("form"))
    for (const [name, value] of Object.entries(tokens))
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  shown.querySelector<HTMLElement>(`a[href="${focused}"]`)?.focus();
}

/** A question stays open only while it is about the same thing, such as the same round. */
function purposeOf(details: Element): string {
  const form = details.querySelector("form");
  const subject = form ? form.action + form.querySelector("button")?.value : "";
  return details.querySelector("summary")?.textContent + subject;
}
