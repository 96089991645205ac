import "../styles/site.css";
import { render } from "preact";
import { CardRow } from "../cards/CardFace";
import { enliven } from "../forms/rules";
import { streakOn, today } from "../puzzles/streak";

// The pages' pictures are made of the same cards as the table.
for (const picture of document.querySelectorAll<HTMLElement>("[data-cards]")) {
  render(<CardRow cards={(picture.dataset.cards ?? "").split(" ")} />, picture);
}

const streakLine = document.getElementById("streak");
const days = streakOn(today());
if (streakLine && days)
  streakLine.textContent = `Your streak: ${days} day${days === 1 ? "" : "s"}.`;

const ruleData = document.getElementById("rule-data");
const form = ruleData?.closest("form");
if (ruleData && form) enliven(form, JSON.parse(ruleData.textContent));
