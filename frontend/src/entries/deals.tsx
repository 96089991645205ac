import { render } from "preact";
import { readPageJson } from "../device/pageJson";
import { loadCatalog } from "../i18n/translate";
import { DealCheckScreen } from "../screens/deal-check/DealCheckScreen";

loadCatalog();
render(
  <DealCheckScreen page={readPageJson("check")} />,
  document.getElementById("checks") as HTMLElement,
);
