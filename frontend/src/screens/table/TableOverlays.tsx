import { ChatDialog } from "../../features/chat/ChatPanel";
import { useMatch } from "../../features/match/match";
import { givingUpIsALoss } from "../../features/progress/progress";
import { ClaimDialog } from "../../features/seats/ClaimDialog";
import { PlayersDialog } from "../../features/seats/PlayersDialog";
import { ReportDialog } from "../../features/strangers/ReportDialog";
import { joinSentences } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { nameOf } from "../../text/players";
import { resultIfStopped } from "../../text/results";
import { CommonOverlays } from "../common/CommonOverlays";
import { ConfirmDialog, NewDealDialog } from "../common/ConfirmDialog";
import { RecapDialog } from "./RecapDialog";
import { ScoreSheetDialog } from "./ScoreSheetDialog";
import { TableMenu } from "./TableMenu";

/** Whichever dialog is open over a live table. */
export function TableOverlays({ state }: { state: State }) {
  const { overlay, history, send } = useSession();
  const { page, wasAssisted, rematch, leave } = useMatch();
  const open = overlay.value;
  const isLoss = !wasAssisted.value && !page.dailyUrl && givingUpIsALoss(state, history.value);
  switch (open) {
    case "chat":
      return <ChatDialog state={state} />;
    case "players":
      return <PlayersDialog state={state} />;
    case "claim":
      return <ClaimDialog state={state} />;
    case "scores":
      return <ScoreSheetDialog state={state} />;
    case "recap":
      return <RecapDialog state={state} />;
    case "newDeal":
      return <NewDealDialog isLoss={isLoss} onConfirm={rematch} />;
    case "leave":
      return (
        <ConfirmDialog
          title={t("Leave this game?")}
          warning={t(
            "The computer takes your seat for the rest of the match, and it counts as a loss.",
          )}
          confirmLabel={t("Leave")}
          onConfirm={leave}
        />
      );
    case "stop":
      return (
        <ConfirmDialog
          title={t("Stop the match now?")}
          warning={joinSentences(
            resultIfStopped(state),
            isLoss
              ? t("It counts as a loss in your rating.")
              : t("A stopped match counts in nobody’s record."),
          )}
          confirmLabel={t("Stop the match")}
          onConfirm={() => send({ type: "stop" })}
        />
      );
  }
  if (open && typeof open === "object" && "report" in open)
    return <ReportDialog state={state} seat={open.report} />;
  if (open && typeof open === "object" && "standIn" in open) {
    return (
      <ConfirmDialog
        title={t("Let Smart play for {name}?", { name: nameOf(state, open.standIn) })}
        warning={t(
          "Smart, the computer, plays their cards until they take the seat back, and may finish the game without them. They will be told that you chose this.",
        )}
        confirmLabel={t("Let Smart play")}
        cancelLabel={t("Keep waiting")}
        onConfirm={() => send({ type: "stand_in", seat: open.standIn })}
      />
    );
  }
  return <CommonOverlays state={state} menu={<TableMenu state={state} />} />;
}
