/** Draws the cards on the admin's pages, and keeps its overview up to date. */

import { renderCardPictures } from "../cards/renderCardPictures";
import { rememberTimeZone } from "../device/timeZone";
import { connectPage } from "../transport/pageSocket";

rememberTimeZone();
renderCardPictures();
if (document.getElementById("now")) connectPage();
