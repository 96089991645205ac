import { Turns } from "../../features/log/Turns";
import { useMatch } from "../../features/match/match";
import { sinceLastTurn } from "../../features/slow-games/recap";
import { useLastRound } from "../../features/slow-games/useLastRound";
import { formatMoment } from "../../i18n/format";
import { t } from "../../i18n/translate";
import { isRoundOver, isYourTurn } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { resultHeadline } from "../../text/results";
import { missedTurn } from "../../text/turn";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { ScoreSheet } from "./ScoreSheet";

/** What has happened in a slow game since the viewer's last turn. */
export function RecapDialog({ state }: { state: State }) {
  const { history, closeOverlay } = useSession();
  const { page, sit } = useMatch();
  const lastRound = useLastRound(state, page.code, sinceLastTurn(state, history.value).hasScore);
  const { hasScore, earlier, events } = sinceLastTurn(state, history.value, lastRound);
  const hasStandIn = state.phase !== "finished" && state.seats[state.you ?? -1]?.stand_in;
  const missed = hasStandIn ? t("Smart has been playing for you.") : missedTurn(state);
  const finish = () => {
    if (hasStandIn) sit();
    closeOverlay();
  };
  return (
    <Dialog title={t("Since your last turn")} class="log recap" onClose={closeOverlay}>
      {missed && <p class="missed">{missed}</p>}
      <ol class="scrolls" tabindex={0} aria-label={t("Turns")}>
        <Turns state={state} events={earlier} />
        {hasScore && <LastRound state={state} />}
        <Turns state={state} events={events} />
      </ol>
      {isYourTurn(state) && state.deadline && (
        <p>{t("You have until {time}.", { time: formatMoment(state.deadline) })}</p>
      )}
      <Button class="primary" autofocus onClick={finish}>
        {hasStandIn
          ? t("Take my seat back")
          : isYourTurn(state)
            ? t("Play my turn")
            : isRoundOver(state)
              ? t("Show the score")
              : t("See the table")}
      </Button>
    </Dialog>
  );
}

function LastRound({ state }: { state: State }) {
  const { page } = useMatch();
  const round = state.round - 1;
  return (
    <li class="last-round">
      <p>
        <strong>
          {resultHeadline({
            ...state,
            phase: "playing",
            winners: null,
            round,
            result: state.results[round - 1] ?? null,
          })}
        </strong>
        <a href={`/t/${page.code}/rounds/${round}`}>{t("Replay")}</a>
      </p>
      <ScoreSheet state={state} />
    </li>
  );
}
