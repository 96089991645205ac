import { CardRow } from "../../cards/CardRow";
import type { GameEvent, State } from "../../protocol/types";
import { eventLogEntry } from "../../text/events";
import { nameOf } from "../../text/players";

/** The items of a list of turns, each with its plays. */
export function Turns({ state, events }: { state: State; events: GameEvent[] }) {
  return intoTurns(events).map((turn, index) => (
    <li key={index}>
      <strong>{playerHeading(state, turn[0] as GameEvent)}</strong>
      {turn.map((event, place) => (
        <Line key={place} state={state} event={event} isOnly={turn.length === 1} />
      ))}
    </li>
  ));
}

// Never "You": the lines below it are in the third person, which is wrong in other languages.
const playerHeading = (state: State, event: GameEvent) =>
  "seat" in event ? nameOf(state, event.seat) : "";

function Line({ state, event, isOnly }: { state: State; event: GameEvent; isOnly: boolean }) {
  if (event.type === "end" && !isOnly) return null;
  const card = "card" in event ? event.card : event.type === "move" && event.cards[0];
  return (
    <p>
      <span>{eventLogEntry(state, event)}</span>
      {card && <CardRow cards={[card]} />}
    </p>
  );
}

function intoTurns(events: GameEvent[]): GameEvent[][] {
  const turns: GameEvent[][] = [];
  for (const [index, event] of events.entries()) {
    const before = events[index - 1]?.type;
    const begins = !before || before === "deal" || before === "end" || event.type === "round_over";
    if (begins) turns.push([]);
    turns.at(-1)?.push(event);
  }
  return turns;
}
