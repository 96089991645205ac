/** The pages of a club, a tournament and the lobby. */

import { render } from "preact";
import { readPageJson } from "../device/pageJson";
import { sendChatBy } from "../features/clubs/clubChat";
import { goToNewTable } from "../features/clubs/tournamentTables";
import { startPush } from "../features/notifications/push";
import { keepCurrent } from "../features/refresh/keepCurrent";
import type { PushState } from "../protocol/pages";
import { ShareButtons } from "../ui/ShareButtons";

const PEOPLE_PER_SECOND = 15;

for (const place of document.querySelectorAll<HTMLElement>("[data-share]"))
  render(<ShareButtons url={place.dataset.share ?? ""} />, place);
if (document.getElementById("push")) startPush(readPageJson<PushState>("push"));

const { live: url, people } = document.querySelector<HTMLElement>("[data-live]")?.dataset ?? {};
if (url) {
  // The more people a page has, the more it costs and the more of them ask for it.
  const inUse = Math.max(2, Number(people ?? 0) / PEOPLE_PER_SECOND);
  // Nobody touches a television, or a phone that is waiting for the next round.
  const secondsBetween = { inUse, idle: url.startsWith("/tournaments/") ? inUse : 5 * inUse };
  const followTables = () =>
    goToNewTable(document.querySelector("a[data-go]")?.getAttribute("href"));
  const refresh = keepCurrent({ url, secondsBetween, onRefreshed: followTables });
  followTables();
  const form = document.querySelector<HTMLFormElement>("#say");
  if (form) sendChatBy(form, refresh);
}
