import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Board } from "../../board/Board";
import { CardLayer } from "../../board/CardLayer";
import { changedPiles } from "../../board/recentEvents";
import { useBoxes } from "../../board/useBoxes";
import { joinSentences } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { eventSentence } from "../../text/events";
import type { Line, Playback } from "./playback";
import { laidIn } from "./turns";

interface Props {
  playback: Playback;
  /** The state to put into words. */
  told: State;
  bar: ComponentChildren;
  /** What goes in the dock. */
  children: ComponentChildren;
}

/** The board at the playback's position, with a sentence about it. */
export function OpenTable({ playback, told, bar, children }: Props) {
  const root = useRef<HTMLElement>(null);
  const boxes = useBoxes(root);
  const state = useSession().state.value as State;
  const [line, place] = [playback.line.value, playback.place.value];
  const events = playback.steps[playback.step.value]?.events ?? [];
  const described = events.filter((event) => event.type !== "end" || events.length === 1);
  // Numbers tell the order of a line's plays, even where the cards do not move.
  const laid = line ? laidIn(line.steps.slice(1, place + 1)) : [];
  const numbered = laid.map((each) =>
    each.type === "play" ? each.card : (each.cards.at(-1) ?? ""),
  );
  const kind = line ? (line.isBetter ? "better" : "played") : undefined;
  return (
    <main class="table open replay" data-line={kind} ref={root}>
      {bar}
      <Board state={state} boxes={boxes} />
      <div class="caption">
        <p role="status">
          {line ? (
            <LineCaption told={told} line={line} place={place} />
          ) : (
            joinSentences(...described.map((event) => eventSentence(told, event)))
          )}
        </p>
      </div>
      {boxes.stock && (
        <CardLayer
          state={state}
          boxes={boxes}
          hand={[]}
          changed={changedPiles(line ? [] : events)}
          forced={[]}
          numbered={numbered}
        />
      )}
      <div class="dock">{children}</div>
    </main>
  );
}

function LineCaption({ told, line, place }: { told: State; line: Line; place: number }) {
  const own = line.steps[place]?.events.filter(
    (event) => !("seat" in event) || event.seat === line.turn.seat,
  );
  const sentence = line.isBetter
    ? line.turn.better[place - 1]
    : joinSentences(...(own ?? []).map((event) => eventSentence(told, event)));
  return (
    <>
      <strong class="line-name">{line.isBetter ? t("Better turn") : t("In the game")}</strong>{" "}
      {place ? sentence : t("Before the turn")}
    </>
  );
}
