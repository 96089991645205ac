/** Set-up, and the admin's Hosting page. */

import { restoreBy } from "../features/hosting/restore";
import { enhanceParts } from "../transport/parts";
import { renderShareButtons } from "../ui/renderShareButtons";
import "../styles/hosting.css";

enhanceParts(renderShareButtons);
const form = document.querySelector<HTMLFormElement>("form[data-restore]");
if (form) restoreBy(form);
