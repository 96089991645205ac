import { rememberPace } from "../device/pace";
import { readPageJson } from "../device/pageJson";
import { enhanceRulesForm } from "../features/rules/rulesForm";

const form = document.getElementById("rule-data")?.closest("form");
if (form) enhanceRulesForm(form, readPageJson("rule-data"));
for (const choice of document.querySelectorAll<HTMLInputElement>("[name=pace]"))
  choice.addEventListener("change", () => rememberPace(choice.value));
