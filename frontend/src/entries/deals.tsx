import { render } from "preact";
import { readPageJson } from "../device/pageJson";
import { DealCheckScreen } from "../screens/deal-check/DealCheckScreen";

render(
  <DealCheckScreen page={readPageJson("check")} />,
  document.getElementById("checks") as HTMLElement,
);
