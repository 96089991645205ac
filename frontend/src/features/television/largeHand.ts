import { settings } from "../../device/settings";
import type { TablePage } from "../../protocol/pages";

/** The choice lasts through a group's rematches. Its next game alone has no television to look at. */
export const wantsLargeHand = (page: TablePage) => settings.value.largeHandAt === page.firstCode;
