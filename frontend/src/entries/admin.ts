/** Every page of the admin: draws its cards and share buttons, and keeps its feeds up to date. */

import { renderCardPictures } from "../cards/renderCardPictures";
import { startGameAlerts } from "../features/notices/gameAlerts";
import { connectPage } from "../transport/pageSocket";
import { enhanceParts } from "../transport/parts";
import { preparePage } from "../ui/preparePage";
import { renderShareButtons } from "../ui/renderShareButtons";

preparePage();
enhanceParts(renderCardPictures);
enhanceParts(renderShareButtons);
startGameAlerts();
connectPage();
