import { render } from "preact";
import { CardRow } from "../cards/CardRow";
import { enhanceRulesForm } from "../features/rules/rulesForm";
import { streakOn, today } from "../features/streak/streak";
import { loadCatalog, tn } from "../i18n/translate";
import "../styles/site.css";

loadCatalog();

// The pages' pictures are made of the same cards as the table.
for (const picture of document.querySelectorAll<HTMLElement>("[data-cards]")) {
  render(<CardRow cards={(picture.dataset.cards ?? "").split(" ")} />, picture);
}

const streakLine = document.getElementById("streak");
const days = streakOn(today());
if (streakLine && days)
  streakLine.textContent = tn("Your streak: {count} day.", "Your streak: {count} days.", days);

const ruleData = document.getElementById("rule-data");
const form = ruleData?.closest("form");
if (ruleData && form) enhanceRulesForm(form, JSON.parse(ruleData.textContent));
