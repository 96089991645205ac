/** The pages of a club, a tournament and the lobby. */

import { readPageJson } from "../device/pageJson";
import { sendChatBy } from "../features/clubs/clubChat";
import { startPush } from "../features/notifications/push";
import type { PushState } from "../protocol/pages";
import { enhanceParts } from "../transport/parts";
import { renderShareButtons } from "../ui/renderShareButtons";
import "../styles/club.css";

enhanceParts(renderShareButtons);
// A club's members are the same for everyone, so each browser turns off its own player's button.
enhanceParts((root) => {
  const own = root.querySelector(`[data-member="${document.documentElement.dataset.user}"]`);
  own?.setAttribute("disabled", "");
  own?.removeAttribute("aria-describedby");
});
if (document.getElementById("push")) startPush(readPageJson<PushState>("push"));
const form = document.querySelector<HTMLFormElement>("#say");
if (form) sendChatBy(form);
