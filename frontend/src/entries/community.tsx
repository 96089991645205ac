/** The pages of a club, a tournament and the lobby. */

import { render } from "preact";
import { readPageJson } from "../device/pageJson";
import { sendChatBy } from "../features/clubs/clubChat";
import { startPush } from "../features/notifications/push";
import type { PushState } from "../protocol/pages";
import { enhanceParts } from "../transport/parts";
import { ShareButtons } from "../ui/ShareButtons";

enhanceParts((root) => {
  for (const place of root.querySelectorAll<HTMLElement>("[data-share]"))
    render(<ShareButtons url={place.dataset.share ?? ""} />, place);
});
if (document.getElementById("push")) startPush(readPageJson<PushState>("push"));
const form = document.querySelector<HTMLFormElement>("#say");
if (form) sendChatBy(form);
