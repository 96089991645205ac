import { mdiCardsPlaying, mdiHome, mdiTrophy, mdiTune } from "@mdi/js";
import { Caption } from "../../board/Caption";
import { HandTools } from "../../board/HandTools";
import { PlayArea } from "../../board/PlayArea";
import { HouseRules } from "../../features/rules/HouseRules";
import { t } from "../../i18n/translate";
import { isRoundOver } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { MenuItem, MenuLink } from "../../ui/MenuItem";
import { CommonMenuItems } from "../common/CommonMenuItems";
import { CommonOverlays } from "../common/CommonOverlays";
import { NewDealDialog } from "../common/ConfirmDialog";
import { ConnectedScreen } from "../common/ConnectedScreen";
import { TopBar } from "../common/TopBar";
import { Opponents } from "../table/Opponents";
import { ResultDialog } from "../table/ResultDialog";
import { ScoreSheetDialog } from "../table/ScoreSheetDialog";

interface Props {
  state: State;
  dealAgain: () => unknown;
}

export function OfflineGameScreen({ dealAgain }: Omit<Props, "state">) {
  const { openOverlay } = useSession();
  return (
    <ConnectedScreen>
      {(state) => (
        <PlayArea
          state={state}
          header={
            <>
              <TopBar
                subtitle={
                  <button type="button" class="subtitle" onClick={() => openOverlay("menu")}>
                    {t("Offline")}
                  </button>
                }
              />
              <Opponents state={state} />
            </>
          }
          caption={<Caption state={state} />}
          tools={<HandTools state={state} />}
          ending={{
            isReached: isRoundOver(state),
            buttonLabel: t("Show the score"),
            dialog: (close) => (
              <ResultDialog state={state} onClose={close}>
                <NextStep state={state} dealAgain={dealAgain} />
              </ResultDialog>
            ),
          }}
          overlays={<Overlays state={state} dealAgain={dealAgain} />}
        />
      )}
    </ConnectedScreen>
  );
}

function NextStep({ state, dealAgain }: Props) {
  const { send } = useSession();
  const isOver = state.phase === "finished";
  return (
    <div class="actions">
      <Button
        class="primary"
        autofocus
        onClick={() => (isOver ? dealAgain() : send({ type: "next" }))}
      >
        {isOver ? t("Play again") : t("Next round")}
      </Button>
      {isOver && (
        <a class="button" href="/offline/home">
          {t("Change the game")}
        </a>
      )}
    </div>
  );
}

function Overlays({ state, dealAgain }: Props) {
  const { overlay, openOverlay, closeOverlay } = useSession();
  if (overlay.value === "scores") return <ScoreSheetDialog state={state} />;
  if (overlay.value === "newDeal") return <NewDealDialog state={state} onConfirm={dealAgain} />;
  const menu = (
    <Dialog title={state.rules_name} onClose={closeOverlay}>
      <div class="scrolls menu-items">
        <HouseRules state={state} />
        <MenuItem
          icon={mdiCardsPlaying}
          label={t("New deal")}
          run={() => (state.phase === "finished" ? dealAgain() : openOverlay("newDeal"))}
        />
        <MenuLink icon={mdiTune} label={t("Change the game")} href="/offline/home" />
        <MenuItem icon={mdiTrophy} label={t("Score sheet")} run={() => openOverlay("scores")} />
        <CommonMenuItems rulesUrl="/rules?from=/offline/play" />
        <MenuLink icon={mdiHome} label={t("Home")} href="/" />
      </div>
    </Dialog>
  );
  return <CommonOverlays state={state} menu={menu} />;
}
