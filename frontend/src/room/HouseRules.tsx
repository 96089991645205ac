import type { State } from "../table/types";
import { count } from "../table/words";

const UNDO = {
  free: "Undo as often as you like.",
  turn: "A slip can be taken back within the turn.",
  off: "A card laid is a card played: no undo.",
};

const duration = (seconds: number) =>
  seconds % 60 ? count(seconds, "second") : count(seconds / 60, "minute");

/** How this table differs from the standard game. */
export function HouseRules({ state }: { state: State }) {
  const rules = state.house_rules.length
    ? state.house_rules
    : ["Seven cards each, and the first to play them all wins."];
  // Before the deal nobody knows how many people will play, which decides the defaults.
  const settled = state.phase !== "waiting" || state.undo !== "free";
  return (
    <ul class="house-rules">
      {rules.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
      {state.clock && <li>Each turn has {duration(state.clock)}. Then Smart plays it.</li>}
      {state.seats.some(({ kind }) => kind === "expert") && (
        <li>Expert holds cards back, then lays many at once. It never sees yours.</li>
      )}
      {settled && <li>{UNDO[state.undo]}</li>}
      {settled && state.hints && state.undo !== "free" && <li>Hints are allowed.</li>}
    </ul>
  );
}
