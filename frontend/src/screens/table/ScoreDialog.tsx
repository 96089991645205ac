import type { ComponentChildren } from "preact";
import { ChatButton } from "../../features/chat/ChatButton";
import { useMatch } from "../../features/match/match";
import { TableNotices } from "../../features/notices/TableNotices";
import { ProgressLine } from "../../features/progress/ProgressLine";
import { ClaimPrompt } from "../../features/seats/ClaimPrompt";
import { t } from "../../i18n/translate";
import { hasOtherPeople } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { PostButton } from "../../ui/PostButton";
import { NextMatchActions } from "./NextMatchActions";
import { NextRoundActions } from "./NextRoundActions";
import { ResultDialog } from "./ResultDialog";

interface Props {
  state: State;
  onClose: () => void;
  /** The buttons at the foot, in place of the usual next step. */
  children?: ComponentChildren;
}

/** A round's result at a live table, with the next step. */
export function ScoreDialog({ state, onClose, children }: Props) {
  const { notice } = useSession();
  const { progress } = useMatch();
  const NextStep = state.phase === "scored" ? NextRoundActions : NextMatchActions;
  return (
    <ResultDialog state={state} onClose={onClose}>
      <ProgressLine state={state} progress={progress.value} />
      <TableNotices state={state} />
      {notice.value && <p role="alert">{notice.value}</p>}
      <div class="actions">{children ?? <NextStep state={state} />}</div>
      {state.you === null && state.phase === "scored" && (
        <div class="watching">
          <ClaimPrompt state={state} />
        </div>
      )}
      <RoundLinks state={state} />
    </ResultDialog>
  );
}

function RoundLinks({ state }: { state: State }) {
  const { page } = useMatch();
  const { openOverlay } = useSession();
  const rounds = state.results.length;
  const isGroup = state.phase === "finished" && state.you !== null && hasOtherPeople(state);
  return (
    <div class="afterward">
      {rounds > 0 && <a href={`/t/${page.code}/rounds/${rounds}`}>{t("Replay and review")}</a>}
      {rounds === 0 && <a href={`/t/${page.code}/deals`}>{t("Check the deal")}</a>}
      {isGroup && page.canBecomeClub && (
        <PostButton action={`/t/${page.code}/club`} class="link">
          {t("Make us a club")}
        </PostButton>
      )}
      {state.strangers && state.you !== null && (
        <button type="button" class="link" onClick={() => openOverlay("players")}>
          {t("Players")}
        </button>
      )}
      <ChatButton state={state} />
    </div>
  );
}
