/** Find our rules, and the sheet that it ends in. */

import { renderShareButtons } from "../ui/renderShareButtons";
import "../styles/rule-sets.css";

renderShareButtons(document);
document.getElementById("print")?.addEventListener("click", () => print());
