import { formatMoment } from "../i18n/format";
import { tn } from "../i18n/translate";
import { useSecondsSince } from "../session/useSecondsSince";

const HURRY_SECONDS = 10;
const RESTING_AFTER_SECONDS = 2;
const HOUR_SECONDS = 60 * 60;

export function TurnClock({ deadline }: { deadline: string }) {
  const past = useSecondsSince(Date.parse(deadline));
  const left = Math.max(0, Math.ceil(-past));
  // No clock runs at a table that none of its players has open.
  if (past > RESTING_AFTER_SECONDS) return null;
  return (
    <b
      class={left <= HURRY_SECONDS ? "clock hurry" : "clock"}
      role="timer"
      title={formatMoment(deadline)}
    >
      {timeLeft(left)}
    </b>
  );
}

function timeLeft(seconds: number): string {
  const hours = Math.round(seconds / HOUR_SECONDS);
  if (hours >= 48) return tn("{count} day left", "{count} days left", Math.floor(hours / 24));
  if (seconds >= HOUR_SECONDS) return tn("{count} hour left", "{count} hours left", hours);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
