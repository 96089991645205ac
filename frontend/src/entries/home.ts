/** The home page of someone who has played. A first visitor does not load it. */

import { readPageJson } from "../device/pageJson";
import { startPush } from "../features/notifications/push";
import { offerDownload } from "../features/offline/offer";
import type { PushState } from "../protocol/pages";

startPush(readPageJson<PushState>("push"));

const offer = document.getElementById("offline-offer");
if (offer) offerDownload(offer);
