/** The home page of someone who has played. A first visitor does not load it. */

import { readPageJson } from "../device/pageJson";
import { keepGamesCurrent } from "../features/home/keepGamesCurrent";
import { startPush } from "../features/notifications/push";
import type { PushState } from "../protocol/pages";

keepGamesCurrent();
startPush(readPageJson<PushState>("push"));
