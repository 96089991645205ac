/** The home page of someone who has played. A first visitor does not load it. */

import { readPageJson } from "../device/pageJson";
import { startPush } from "../features/notifications/push";
import { keepCurrent } from "../features/refresh/keepCurrent";
import type { PushState } from "../protocol/pages";

keepCurrent({ url: `/games${location.search}`, secondsBetween: { inUse: 5, idle: 30 } });
startPush(readPageJson<PushState>("push"));
