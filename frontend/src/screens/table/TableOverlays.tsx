import { useMatch } from "../../features/match/match";
import { TelevisionOverlay } from "../../features/television/TelevisionOverlay";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { CommonOverlays } from "../common/CommonOverlays";
import { ConfirmDialog, endingWarning, NewDealDialog } from "../common/ConfirmDialog";
import {
  ChatOverlay,
  ClaimDialog,
  LeaveDialog,
  PlayersDialog,
  RecapDialog,
  StandInDialog,
} from "./loadPeopleParts";
import { ScoreSheetDialog } from "./ScoreSheetDialog";
import { TableMenu } from "./TableMenu";

/** Whichever dialog is open over a live table. */
export function TableOverlays({ state }: { state: State }) {
  const { overlay, send } = useSession();
  const { rematch } = useMatch();
  const open = overlay.value;
  switch (open) {
    case "chat":
      return <ChatOverlay state={state} />;
    case "players":
      return <PlayersDialog state={state} />;
    case "claim":
      return <ClaimDialog state={state} />;
    case "scores":
      return <ScoreSheetDialog state={state} />;
    case "television":
      return <TelevisionOverlay state={state} />;
    case "recap":
      return <RecapDialog state={state} />;
    case "newDeal":
      return <NewDealDialog state={state} onConfirm={rematch} />;
    case "leave":
      return <LeaveDialog state={state} />;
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
    return <StandInDialog state={state} seat={open.standIn} />;
  }
  return <CommonOverlays state={state} menu={<TableMenu state={state} />} />;
}
