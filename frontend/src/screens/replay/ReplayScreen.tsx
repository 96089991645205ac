import { OpenHands } from "../../board/OpenHands";
import type { Card } from "../../cards/cards";
import { SiteNotice } from "../../features/notices/SiteNotice";
import { t } from "../../i18n/translate";
import type { ReplayPage } from "../../protocol/pages";
import { isYou } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { type Replay, ReplayContext, useReplay } from "./context";
import { CurrentNote, useCurrentMoment } from "./Note";
import { OpenTable } from "./OpenTable";
import { PlaybackControls } from "./PlaybackControls";
import { PlayFromHere } from "./PlayFromHere";
import type { Playback } from "./playback";
import { ReplayBar } from "./ReplayBar";
import { TurnList } from "./TurnList";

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

/** At the end of a better turn, the cards that the real one laid, to mark any still in the hand. */
function keptCards({ line, isAtEnd, steps }: Playback): Card[] {
  if (!line.value?.isBetter || !isAtEnd.value) return [];
  const { step, last_step, seat } = line.value.turn;
  const [before, after] = [step, last_step].map((each) => steps[each]?.open_hands?.[seat]);
  return before?.filter((card) => !after?.includes(card)) ?? [];
}

function ReplayTable() {
  const { page, playback } = useReplay();
  const told = asToldToViewer(useSession().state.value as State, page.replay);
  const moment = useCurrentMoment();
  return (
    <div class="live">
      <aside class="alerts" aria-label={t("Notices")}>
        <SiteNotice text={useSession().siteNotice.value} />
      </aside>
      <OpenTable playback={playback} told={told} bar={<ReplayBar state={told} />}>
        <OpenHands
          state={{ ...told, turn: moment?.seat ?? told.turn }}
          marked={keptCards(playback)}
        />
        {moment && <CurrentNote state={told} moment={moment} />}
        <TurnList state={told} />
        <PlaybackControls playback={playback} />
        <PlayFromHere state={told} />
        {page.code && page.isMatchOver && (
          <a class="link" href={`/t/${page.code}/deals`}>
            {t("Check the deal")}
          </a>
        )}
      </OpenTable>
    </div>
  );
}
