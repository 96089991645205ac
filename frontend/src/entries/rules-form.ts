import { readPageJson } from "../device/pageJson";
import { enhanceRulesForm } from "../features/rules/rulesForm";

const form = document.getElementById("rule-data")?.closest("form");
if (form) enhanceRulesForm(form, readPageJson("rule-data"));
