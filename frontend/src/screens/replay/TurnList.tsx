import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { joinSentences } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { eventSentence } from "../../text/events";
import { Avatar } from "../../ui/Avatar";
import { useReplay } from "./context";
import { LaidCards } from "./LaidCards";
import { everyMoment } from "./review";
import type { Turn } from "./turns";

/** Every turn of the round: a column on a wide screen, and one scrolling row on a phone. */
export function TurnList({ state }: { state: State }) {
  const { playback, reviewLoader } = useReplay();
  const list = useRef<HTMLOListElement>(null);
  const current = playback.turnIndex.value;
  const noted = everyMoment(reviewLoader.review.value).map(({ step }) => step);
  useLayoutEffect(() => {
    const scroller = list.current as HTMLElement;
    const item = scroller.querySelector<HTMLElement>("[aria-current=true]");
    if (!item) return;
    if (scroller.contains(document.activeElement)) item.focus({ preventScroll: true });
    // A note that opens takes room from the list.
    const observer = new ResizeObserver(() =>
      scroller.scrollTo(
        item.offsetLeft - (scroller.clientWidth - item.offsetWidth) / 2,
        item.offsetTop - (scroller.clientHeight - item.offsetHeight) / 2,
      ),
    );
    observer.observe(scroller);
    return () => observer.disconnect();
  }, [current]);
  return (
    <ol class="turn-list" aria-label={t("Turns")} ref={list}>
      {playback.turns.map((turn, index) => (
        <Item
          key={turn.step}
          state={state}
          turn={turn}
          number={index + 1}
          isCurrent={index === current}
          hasNote={noted.includes(turn.step)}
        />
      ))}
    </ol>
  );
}

interface ItemProps {
  state: State;
  turn: Turn;
  number: number;
  isCurrent: boolean;
  hasNote: boolean;
}

function Item({ state, turn, number, isCurrent, hasNote }: ItemProps) {
  const { goTo } = useReplay().playback;
  const { name, face } = state.seats[turn.seat] ?? {};
  // A round can have hundreds of turns, and a step changes at most two of them.
  return useMemo(
    () => (
      <li>
        <button
          type="button"
          data-repeats
          aria-current={isCurrent}
          tabindex={isCurrent ? 0 : -1}
          onClick={() => goTo(turn.step)}
        >
          <span class="number">{number}</span>
          <Avatar face={face} />
          <bdi aria-hidden={turn.laid.length > 0}>{name}</bdi>
          <LaidCards laid={turn.laid} />
          <span class="unseen">
            {joinSentences(
              ...turn.laid.map((event) => eventSentence(state, event)),
              !turn.laid.length && t("No play"),
            )}
          </span>
          {hasNote && (
            <span class="has-note" role="img" aria-label={t("The review has a note on it")}>
              ?
            </span>
          )}
        </button>
      </li>
    ),
    [isCurrent, hasNote],
  );
}
