/** Tells the stylesheet how many rows and columns will spread the standings over the screen. */

import { keepScreenAwake } from "../device/wakeLock";
import { enhanceParts } from "../transport/parts";
import "../styles/tournament-television.css";

/** The most players for one column, for two, and so on. */
const MOST_FOR_COLUMNS = [8, 20, 45, 72, Infinity];
const FEWEST_ROWS = 6;

keepScreenAwake(() => true);
enhanceParts(() => {
  const players = document.querySelectorAll(".places li").length;
  const columns = MOST_FOR_COLUMNS.findIndex((most) => players <= most) + 1;
  const { style } = document.body;
  style.setProperty("--columns", `${columns}`);
  style.setProperty("--rows", `${Math.max(FEWEST_ROWS, Math.ceil(players / columns))}`);
});
