import { mdiCrown } from "@mdi/js";
import { CardRow } from "../../cards/CardRow";
import { highToLow } from "../../cards/cards";
import { ChatButton } from "../../features/chat/ChatButton";
import { useMatch } from "../../features/match/match";
import { TableNotices } from "../../features/notices/TableNotices";
import { t } from "../../i18n/translate";
import { hasWon, isYou } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { blockedExplanation, resultHeadline, winsTally } from "../../text/results";
import { scoreAmount } from "../../text/scores";
import { Confetti } from "../../ui/Confetti";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { NextMatchActions } from "./NextMatchActions";
import { NextRoundActions } from "./NextRoundActions";
import { ScoreSheet } from "./ScoreSheet";

const LONGEST_INLINE_WORKING = 14;

/** The end of a round: the hands turned up, the arithmetic, the sheet and the next step. */
export function ScoreDialog({ state, onClose }: { state: State; onClose: () => void }) {
  const { notice } = useSession();
  return (
    <Dialog title={resultHeadline(state)} class="score" onClose={onClose}>
      {state.ended_early === "stopped" ? (
        <p>{t("The host stopped the match early, so it counts in nobody’s record.")}</p>
      ) : (
        state.result?.blocked && <p>{blockedExplanation(state)}</p>
      )}
      {state.result && state.assisted && (
        <p class="quiet">{t("Played with help: a hint, an undo or a known deal.")}</p>
      )}
      <section class="scrolls" tabindex={0} aria-label={t("Hands and scores")}>
        <Hands state={state} />
        {!state.scoring.one_round && state.results.length > 0 && <ScoreSheet state={state} />}
        {state.phase === "finished" && state.games > 1 && <p class="tally">{winsTally(state)}</p>}
      </section>
      <RoundLinks state={state} />
      <TableNotices state={state} />
      {notice.value && <p role="alert">{notice.value}</p>}
      <div class="actions">
        {state.phase === "scored" ? (
          <NextRoundActions state={state} />
        ) : (
          <NextMatchActions state={state} />
        )}
      </div>
      {hasWon(state) && <Confetti />}
    </Dialog>
  );
}

function RoundLinks({ state }: { state: State }) {
  const { page } = useMatch();
  const rounds = state.results.length;
  return (
    <p class="afterward">
      {rounds > 0 && <a href={`/t/${page.code}/rounds/${rounds}`}>{t("Replay and review")}</a>}
      {state.phase === "finished" && <a href={`/t/${page.code}/deals`}>{t("Check the deal")}</a>}
      <ChatButton state={state} />
    </p>
  );
}

function Hands({ state }: { state: State }) {
  return (
    <ul class="hands">
      {state.shown_hands?.map((hand, number) => {
        const seat = state.seats[number];
        const points = state.result?.points[number] ?? 0;
        const working = state.workings[number] ?? "";
        const fitsBeside = working.length <= LONGEST_INLINE_WORKING;
        // Someone who dropped out earlier was not dealt in.
        if (seat?.out && !hand.length) return null;
        return (
          <li key={number}>
            <span class="who">
              <bdi>{isYou(state, number) ? t("You") : seat?.name}</bdi>
              {state.result?.winners.includes(number) && <Icon path={mdiCrown} />}
            </span>
            {hand.length ? (
              <CardRow cards={hand.toSorted(highToLow)} />
            ) : (
              <em>{t("No cards left")}</em>
            )}
            <span class="points">
              <strong>
                {state.pot !== null && points > 0 && "+"}
                {scoreAmount(points, state.scoring.unit)}
              </strong>
              {fitsBeside && <small>{working}</small>}
              {seat?.out && <small>{t("drops out")}</small>}
            </span>
            {!fitsBeside && <small class="working">{working}</small>}
          </li>
        );
      })}
    </ul>
  );
}
