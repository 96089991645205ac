/** Shows, on any page, a game that needs the player, and takes them to a tournament's table. */

import { readStored, writeStored } from "../../device/storage";
import { enhanceParts } from "../../transport/parts";

const DISMISSED_KEY = "kings-corner-dismissed-alerts";
const VISITED_KEY = "kings-corner-tournament-tables";
const MOST_REMEMBERED = 30;
/** At a table it lies over the top bar, so it goes by itself. */
const AT_A_TABLE_MS = 8000;

const has = (list: string, entry: string) => readStored<string[]>(list, []).includes(entry);
const add = (list: string, entry: string) =>
  writeStored(list, [...new Set([entry, ...readStored(list, [])])].slice(0, MOST_REMEMBERED));

/** Each table is gone to only once, so that a player can come back to look at the standings. */
export const noteTournamentTable = (path: string) => add(VISITED_KEY, path);

export function startGameAlerts(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function dismiss(alert: HTMLElement): void {
    add(DISMISSED_KEY, alert.dataset.key ?? "");
    alert.remove();
    update();
  }

  function update(): void {
    const path = pathIn(document.querySelector(":has(> a[data-go])"));
    if (path && !has(VISITED_KEY, path)) {
      noteTournamentTable(path);
      location.assign(path);
    }
    const alerts = [...document.querySelectorAll<HTMLElement>("#game-alerts > div")];
    const first = alerts.find(
      (alert) =>
        !has(DISMISSED_KEY, alert.dataset.key ?? "") &&
        !document.querySelector(`main a[href="${pathIn(alert)}"]`),
    );
    for (const alert of alerts) alert.hidden = alert !== first;
    clearTimeout(timer);
    if (!first) return;
    (first.querySelector("button") as HTMLElement).onclick = () => dismiss(first);
    if (document.querySelector(".table")) timer = setTimeout(dismiss, AT_A_TABLE_MS, first);
  }

  enhanceParts(update);
}

const pathIn = (element: Element | null) => element?.querySelector("a")?.getAttribute("href");
