import { renderCardPictures } from "../cards/renderCardPictures";
import { isInstalled } from "../device/installed";
import { enhanceRulesForm } from "../features/rules/rulesForm";
import { streakOn, today } from "../features/streak/streak";
import { loadCatalog, tn } from "../i18n/translate";
import { preparePage } from "../ui/preparePage";
import "../styles/site.css";

loadCatalog();
preparePage();
renderCardPictures();

const streakLine = document.getElementById("streak");
const days = streakOn(today());
if (streakLine && days)
  streakLine.textContent = tn("Your streak: {count} day.", "Your streak: {count} days.", days);

const ruleData = document.getElementById("rule-data");
const form = ruleData?.closest("form");
if (ruleData && form) enhanceRulesForm(form, JSON.parse(ruleData.textContent));

// Forms that need no tap. They are forms so that a program which only fetches the page does nothing.
for (const form of document.querySelectorAll<HTMLFormElement>("form[data-submit]")) {
  if (form.dataset.submit === "at-once" || isInstalled()) form.submit();
}
