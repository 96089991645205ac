import { effect, signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardRow } from "../cards/CardFace";
import { Dialog } from "../ui/Dialog";
import { closeOverlay, confirmed, history, overlay } from "./store";
import { tell } from "./telling";
import { type GameEvent, type State, turnBeganFor } from "./types";
import { turnLabel } from "./words";

const MOST_ANNOUNCEMENTS_KEPT = 40;

const announcements = signal<{ key: string; text: string }[]>([]);

effect(() => {
  const state = confirmed.value;
  if (!state?.events.length) return;
  const texts = state.events.map((event) => tell(state, event).join(" ").trim());
  if (turnBeganFor(state)) texts.push(`${turnLabel(state)}.`);
  const added = texts.map((text, index) => ({ key: `${state.version}:${index}`, text }));
  announcements.value = [...announcements.peek(), ...added].slice(-MOST_ANNOUNCEMENTS_KEPT);
});

/** Tells a screen reader of every play, in order. */
export function Announcer() {
  const [told, setTold] = useState(announcements.value);
  // Nothing outside an open dialog is heard, so the news waits until it has closed.
  useEffect(() => {
    if (!overlay.value) setTold(announcements.value);
  }, [announcements.value, overlay.value]);
  return (
    <div class="unseen" role="log" aria-label="Plays as they happen">
      {told.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

/** The round so far, a turn at a time. */
export function Log({ state }: { state: State }) {
  const scroller = useRef<HTMLOListElement>(null);
  const turns = intoTurns(history.value);
  useLayoutEffect(() => {
    // The dialog has no height until it has opened.
    requestAnimationFrame(() => scroller.current?.scrollTo(0, scroller.current.scrollHeight));
  }, []);
  return (
    <Dialog title="This round’s plays" class="log" onClose={closeOverlay}>
      <ol class="scrolls" ref={scroller} tabindex={0} aria-label="Turns">
        {turns.map((turn, index) => (
          <li key={index}>
            <strong>{tell(state, turn[0] as GameEvent)[0]}</strong>
            {turn.map((event, place) => (
              <Line key={place} state={state} event={event} isOnly={turn.length === 1} />
            ))}
          </li>
        ))}
      </ol>
    </Dialog>
  );
}

function Line({ state, event, isOnly }: { state: State; event: GameEvent; isOnly: boolean }) {
  if (event.type === "end" && !isOnly) return null;
  const card = event.type === "play" ? event.card : event.type === "move" && event.cards[0];
  return (
    <p>
      <span>{tell(state, event)[1]}</span>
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
