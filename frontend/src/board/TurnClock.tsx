import { useSecondsSince } from "../session/useSecondsSince";

const HURRY_SECONDS = 10;

export function TurnClock({ deadline }: { deadline: string }) {
  const left = Math.max(0, Math.ceil(-useSecondsSince(Date.parse(deadline))));
  return (
    <b class={left <= HURRY_SECONDS ? "clock hurry" : "clock"} role="timer">
      {Math.floor(left / 60)}:{String(left % 60).padStart(2, "0")}
    </b>
  );
}
