/** Shows, on any page, a game that needs the player, and takes them to a table where they were seated. */

import { readStored, writeStored } from "../../device/storage";
import { enhanceParts } from "../../transport/parts";

const DISMISSED_KEY = "kings-corner-dismissed-alerts";
const VISITED_KEY = "kings-corner-tournament-tables";
const MOST_REMEMBERED = 30;
/** At a table it lies over the top bar, so it goes by itself. */
const AT_A_TABLE_MS = 8000;
/** Only one tab goes to a table, and it should be the one that the player is looking at. */
const VISIBLE_TAB_FIRST_MS = 1500;

const has = (list: string, entry: string) => readStored<string[]>(list, []).includes(entry);
const add = (list: string, entry: string) =>
  writeStored(list, [...new Set([entry, ...readStored(list, [])])].slice(0, MOST_REMEMBERED));

/** Each table is gone to only once, so that a player can come back to the club or the standings. */
export const noteVisitedTable = (path: string) => add(VISITED_KEY, path);

function goToNewTable(): void {
  const links = [...document.querySelectorAll<HTMLAnchorElement>("a[data-go]")];
  const path = links.map((link) => link.pathname).find((each) => !has(VISITED_KEY, each));
  if (!path) return;
  noteVisitedTable(path);
  location.assign(path);
}

export function startGameAlerts(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function dismiss(alert: HTMLElement): void {
    add(DISMISSED_KEY, alert.dataset.key ?? "");
    alert.remove();
    update();
  }

  function update(): void {
    setTimeout(goToNewTable, document.hidden ? VISIBLE_TAB_FIRST_MS : 0);
    const alerts = [...document.querySelectorAll<HTMLElement>("#game-alerts > div")];
    const first = alerts.find(
      (alert) =>
        !has(DISMISSED_KEY, alert.dataset.key ?? "") &&
        !document.querySelector(`main a[href="${alert.querySelector("a")?.pathname}"]`),
    );
    for (const alert of alerts) alert.hidden = alert !== first;
    clearTimeout(timer);
    if (!first) return;
    (first.querySelector("button") as HTMLElement).onclick = () => dismiss(first);
    if (document.querySelector(".table") && !document.hidden)
      timer = setTimeout(dismiss, AT_A_TABLE_MS, first);
  }

  enhanceParts(update);
  document.addEventListener("visibilitychange", update);
}
