import type { ComponentChildren } from "preact";
import { ChatButton } from "../../features/chat/ChatButton";
import { useMatch } from "../../features/match/match";
import { TableNotices } from "../../features/notices/TableNotices";
import { t } from "../../i18n/translate";
import { hasWon, winnersOf } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { howItEnded, resultHeadline, winsTally } from "../../text/results";
import { Avatar } from "../../ui/Avatar";
import { artUrl } from "../../ui/art";
import { Confetti } from "../../ui/Confetti";
import { Dialog } from "../../ui/Dialog";
import { NextMatchActions } from "./NextMatchActions";
import { NextRoundActions } from "./NextRoundActions";
import { ScoreSheet } from "./ScoreSheet";
import { ShownHands, Workings } from "./ShownHands";

interface Props {
  state: State;
  onClose: () => void;
  /** The buttons at the foot, in place of the usual next step. */
  children?: ComponentChildren;
}

/** The end of a round: who won and how, the hands, the sheet, the arithmetic, and the next step. */
export function ScoreDialog({ state, onClose, children }: Props) {
  const { notice } = useSession();
  const NextStep = state.phase === "scored" ? NextRoundActions : NextMatchActions;
  return (
    <Dialog
      title={resultHeadline(state)}
      picture={<Winners state={state} />}
      class="score"
      onClose={onClose}
    >
      <p class="how">{howItEnded(state)}</p>
      <section class="scrolls" tabindex={0} aria-label={t("Hands and scores")}>
        <ShownHands state={state} />
        {!state.scoring.one_round && state.results.length > 0 && <ScoreSheet state={state} />}
        {state.phase === "finished" && state.games > 1 && <p class="tally">{winsTally(state)}</p>}
        <Workings state={state} />
      </section>
      <TableNotices state={state} />
      {notice.value && <p role="alert">{notice.value}</p>}
      <div class="actions">{children ?? <NextStep state={state} />}</div>
      <RoundLinks state={state} />
      {hasWon(state) && <Confetti />}
    </Dialog>
  );
}

/** A crown marks the winner of a round, and a trophy that of a match of several. */
function Winners({ state }: { state: State }) {
  const prize = state.winners && !state.scoring.one_round ? "trophy" : "crown";
  return (
    <div class="winners">
      {winnersOf(state).map((seat) => (
        <span key={seat}>
          <Avatar face={state.seats[seat]?.face} />
          <img class={prize} src={artUrl(`${prize}.svg`)} alt="" />
        </span>
      ))}
    </div>
  );
}

function RoundLinks({ state }: { state: State }) {
  const { page } = useMatch();
  const rounds = state.results.length;
  return (
    <p class="afterward">
      {rounds > 0 && <a href={`/t/${page.code}/rounds/${rounds}`}>{t("Replay and review")}</a>}
      {rounds === 0 && <a href={`/t/${page.code}/deals`}>{t("Check the deal")}</a>}
      <ChatButton state={state} />
    </p>
  );
}
