import { ChatDialog } from "../../features/chat/ChatPanel";
import { useMatch } from "../../features/match/match";
import { ClaimDialog } from "../../features/seats/ClaimDialog";
import { PlayersDialog } from "../../features/seats/PlayersDialog";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { nameOf } from "../../text/players";
import { CommonOverlays } from "../common/CommonOverlays";
import { ConfirmDialog, endingWarning, NewDealDialog } from "../common/ConfirmDialog";
import { RecapDialog } from "./RecapDialog";
import { ScoreSheetDialog } from "./ScoreSheetDialog";
import { TableMenu } from "./TableMenu";

/** Whichever dialog is open over a live table. */
export function TableOverlays({ state }: { state: State }) {
  const { overlay, send } = useSession();
  const { rematch, leave } = useMatch();
  const open = overlay.value;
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
      return <NewDealDialog state={state} onConfirm={rematch} />;
    case "leave":
      return (
        <ConfirmDialog
          title={t("Leave this game?")}
          warning={
            state.seats[state.you ?? -1]?.had_turn
              ? t(
                  "The computer takes your seat for the rest of the match, and it counts as a loss.",
                )
              : t("The computer takes your seat for the rest of the match.")
          }
          confirmLabel={t("Leave")}
          onConfirm={leave}
        />
      );
    case "stop":
      return (
        <ConfirmDialog
          title={t("Stop the match now?")}
          warning={endingWarning(state)}
          confirmLabel={t("Stop the match")}
          onConfirm={() => send({ type: "stop" })}
        />
      );
  }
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
