/** The pages of a club, a tournament and the lobby. */

import { readPageJson } from "../device/pageJson";
import { sendChatBy } from "../features/clubs/clubChat";
import { startPush } from "../features/notifications/push";
import type { PushState } from "../protocol/pages";
import { enhanceParts } from "../transport/parts";
import { renderShareButtons } from "../ui/renderShareButtons";

enhanceParts(renderShareButtons);
if (document.getElementById("push")) startPush(readPageJson<PushState>("push"));
const form = document.querySelector<HTMLFormElement>("#say");
if (form) sendChatBy(form);
