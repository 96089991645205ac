import { formatMoment } from "../../i18n/format";
import { t, tn } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { helpRules } from "../help/helpRules";

const undoRule = (mode: State["undo"]) =>
  ({
    free: t("Undo as often as you like."),
    turn: t("A slip can be taken back within the turn."),
    off: t("A card laid is a card played: no undo."),
  })[mode];

const clockRule = (seconds: number) =>
  seconds % 60
    ? tn(
        "Each turn has {count} second. Then Smart plays it.",
        "Each turn has {count} seconds. Then Smart plays it.",
        seconds,
      )
    : tn(
        "Each turn has {count} minute. Then Smart plays it.",
        "Each turn has {count} minutes. Then Smart plays it.",
        seconds / 60,
      );

const daysRule = (days: number) =>
  tn(
    "Each turn has {count} day. Then Smart plays it.",
    "Each turn has {count} days. Then Smart plays it.",
    days,
  );

/** How this table differs from the standard game. */
export function HouseRules({ state }: { state: State }) {
  const rules = state.house_rules.length
    ? state.house_rules
    : [t("Seven cards each, and the first to play them all wins.")];
  // Before the deal nobody knows how many people will play, which decides the defaults.
  const isSettled = state.phase !== "waiting" || state.undo !== "free";
  // A helped player's frame has their own undo and hints, and not the table's.
  const showsUndoAndHints = isSettled && !state.seats[state.you ?? -1]?.help;
  return (
    <ul class="house-rules">
      {rules.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
      {state.clock && <li>{clockRule(state.clock)}</li>}
      {state.days && <li>{daysRule(state.days)}</li>}
      {state.days && state.deadline && (
        <li>{t("This turn runs out on {time}.", { time: formatMoment(state.deadline) })}</li>
      )}
      {state.seats.some(({ kind }) => kind === "expert") && (
        <li>{t("Expert holds cards back, then lays many at once. It never sees yours.")}</li>
      )}
      {showsUndoAndHints && <li>{undoRule(state.undo)}</li>}
      {showsUndoAndHints && state.hints && state.undo !== "free" && (
        <li>{t("Hints are allowed.")}</li>
      )}
      {helpRules(state).map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
      {state.rated && <li>{t("This game is rated.")}</li>}
    </ul>
  );
}
