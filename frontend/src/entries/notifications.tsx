import { render } from "preact";
import { readPageJson } from "../device/pageJson";
import { PushSwitch } from "../features/notifications/PushSwitch";
import { startPush } from "../features/notifications/push";
import type { PushState } from "../protocol/pages";

startPush(readPageJson<PushState>("push"));
render(<PushSwitch />, document.getElementById("push-switch") as HTMLElement);
