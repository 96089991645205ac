import { useRef } from "preact/hooks";
import { Board } from "../../board/Board";
import { CardLayer } from "../../board/CardLayer";
import { OpenHands } from "../../board/OpenHands";
import { changedPiles } from "../../board/recentEvents";
import { useBoxes } from "../../board/useBoxes";
import { SiteNotice } from "../../features/notices/SiteNotice";
import { joinSentences } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { ReplayPage } from "../../protocol/pages";
import { isYou } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { eventSentence } from "../../text/events";
import { nameOf } from "../../text/players";
import { type Replay, ReplayContext, useReplay } from "./context";
import { CurrentNote } from "./Note";
import { PlaybackControls } from "./PlaybackControls";
import { ReplayBar } from "./ReplayBar";

export function ReplayScreen({ replay }: { replay: Replay }) {
  return (
    <ReplayContext.Provider value={replay}>
      <ReplayTable />
    </ReplayContext.Provider>
  );
}

/** For words only, with the viewer's own seat as "You". The cards move as for a spectator. */
function asToldToViewer(state: State, { seat, yours }: ReplayPage["replay"]): State {
  const own = { ...state, you: seat, yours };
  const seats = state.seats.map((each, number) =>
    isYou(own, number) ? { ...each, name: t("You") } : each,
  );
  return { ...own, seats };
}

function ReplayTable() {
  const { page, playback } = useReplay();
  const root = useRef<HTMLElement>(null);
  const boxes = useBoxes(root);
  const state = useSession().state.value as State;
  const told = asToldToViewer(state, page.replay);
  const events = playback.events.value;
  const betterTurnSeat = playback.betterTurnSeat.value;
  const described = events.filter((event) => event.type !== "end" || events.length === 1);
  return (
    <div class="live">
      <aside class="alerts" aria-label={t("Notices")}>
        <SiteNotice text={useSession().siteNotice.value} />
      </aside>
      <main class="table open replay" ref={root}>
        <ReplayBar state={told} />
        <Board state={state} boxes={boxes} />
        <div class="caption">
          <p role="status">
            {betterTurnSeat === null ? (
              joinSentences(...described.map((event) => eventSentence(told, event)))
            ) : (
              <span class="notice">
                {isYou(told, betterTurnSeat)
                  ? t("How you could have left the table")
                  : t("How {name} could have left the table", {
                      name: nameOf(state, betterTurnSeat),
                    })}
              </span>
            )}
          </p>
        </div>
        {boxes.stock && (
          <CardLayer
            state={state}
            boxes={boxes}
            hand={[]}
            changed={changedPiles(events)}
            forced={[]}
          />
        )}
        <div class="dock">
          <OpenHands state={told} />
          <CurrentNote state={told} />
          <PlaybackControls />
          {page.code && page.isMatchOver && (
            <a class="link" href={`/t/${page.code}/deals`}>
              {t("Check the deal")}
            </a>
          )}
        </div>
      </main>
    </div>
  );
}
