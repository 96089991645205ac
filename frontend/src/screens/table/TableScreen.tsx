import { mdiTrophy } from "@mdi/js";
import { Caption } from "../../board/Caption";
import { HandTools } from "../../board/HandTools";
import { PlayArea } from "../../board/PlayArea";
import { ChatBubble } from "../../features/chat/ChatBubble";
import { ChatButton, QuickReactions } from "../../features/chat/ChatButton";
import { ChatContext, type ChatStore, useChat } from "../../features/chat/chatStore";
import { type Match, MatchContext, useMatch } from "../../features/match/match";
import { TableNotices } from "../../features/notices/TableNotices";
import { PushOffer } from "../../features/notifications/PushOffer";
import { SlowPlayerActions, useSlowPlayer } from "../../features/presence/SlowPlayer";
import { SpectatorPanel } from "../../features/seats/SpectatorPanel";
import { useNextGame } from "../../features/slow-games/useNextGame";
import { ReportDialog } from "../../features/strangers/ReportDialog";
import { wantsLargeHand } from "../../features/television/largeHand";
import { t } from "../../i18n/translate";
import { isRoundOver, showsRating } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Button, IconButton } from "../../ui/Button";
import { UrgentNotice } from "../../ui/Dialog";
import { ConnectedScreen } from "../common/ConnectedScreen";
import { TopBar } from "../common/TopBar";
import { ClosedRoom } from "../waiting-room/ClosedRoom";
import { QuickRoom } from "../waiting-room/QuickRoom";
import { WaitingRoom } from "../waiting-room/WaitingRoom";
import { FinalScoreDialog, useFinalScore } from "./FinalScoreDialog";
import { SeatRequest } from "./loadPeopleParts";
import { Opponents } from "./Opponents";
import { ScoreDialog } from "./ScoreDialog";
import { TableOverlays } from "./TableOverlays";

/** A live table's page: the waiting room until the deal, and then the game. */
export function TableScreen({ match, chat }: { match: Match; chat: ChatStore }) {
  return (
    <MatchContext.Provider value={match}>
      <ChatContext.Provider value={chat}>
        <UrgentNotice.Provider value={<FirstRequest />}>
          <ConnectedScreen
            notices={(state) => (
              <>
                <TableNotices state={state} />
                <FirstRequest />
                <PushOffer state={state} />
              </>
            )}
          >
            {(state) => (
              <>
                <RoomOrGame state={state} />
                <ReportDialog />
              </>
            )}
          </ConnectedScreen>
        </UrgentNotice.Provider>
      </ChatContext.Provider>
    </MatchContext.Provider>
  );
}

function FirstRequest() {
  const { state, presence } = useSession();
  const [request] = presence.value?.requests ?? [];
  return (
    state.value && request && <SeatRequest key={request.id} state={state.value} request={request} />
  );
}

function RoomOrGame({ state }: { state: State }) {
  const { dealingAtOnce } = useMatch();
  if (state.kind === "quick" && !state.round) return <QuickRoom state={state} />;
  if (state.phase === "waiting" && !dealingAtOnce.value) return <WaitingRoom state={state} />;
  if (state.phase === "finished" && !state.round) return <ClosedRoom />;
  // Taking or losing a seat changes who is shown where. A new key has everything measured again.
  return <Game key={`${state.yours} ${!state.open_hands}`} state={state} />;
}

function Game({ state }: { state: State }) {
  const mainButton = useMainButton(state);
  const { page } = useMatch();
  const finalScore = useFinalScore();
  const hasSeenScore = state.phase === "scored" && state.round === finalScore.round;
  return (
    <PlayArea
      state={state}
      isHandLarge={wantsLargeHand(page) && state.you !== null}
      header={
        <>
          <TopBar
            subtitle={<RulesButton state={state} />}
            tools={
              <>
                <QuickReactions state={state} />
                <ScoresButton state={state} />
                <ChatButton state={state} />
              </>
            }
          />
          {!state.open_hands && <Opponents state={state} />}
        </>
      }
      caption={<TableCaption state={state} />}
      mainButton={mainButton}
      tools={<HandTools state={state} />}
      forSpectator={<SpectatorPanel state={state} />}
      ending={{
        isReached: isRoundOver(state) && !finalScore.shown && !hasSeenScore,
        buttonLabel: t("Show the score"),
        dialog: (close) => <ScoreDialog state={state} onClose={close} />,
      }}
      overlays={
        <>
          {finalScore.shown && (
            <FinalScoreDialog state={finalScore.shown} onClose={finalScore.dismiss} />
          )}
          <TableOverlays state={state} />
        </>
      }
    />
  );
}

/** What takes the place of End turn, if anything does. */
function useMainButton(state: State) {
  const { page, sit } = useMatch();
  const next = useNextGame(state, page.code);
  if (state.seats[state.you ?? -1]?.stand_in) {
    return (
      <Button class="primary main" onClick={sit}>
        {t("Take my seat back")}
      </Button>
    );
  }
  if (next === null) return null;
  return next ? (
    <a class="button primary main" href={`/t/${next}`}>
      {t("Next game")}
      <small>{t("It’s your turn there")}</small>
    </a>
  ) : (
    <a class="button main" href="/">
      {t("Home")}
    </a>
  );
}

function ScoresButton({ state }: { state: State }) {
  const { openOverlay } = useSession();
  if (state.scoring.one_round && !state.games) return null;
  return (
    <IconButton
      icon={mdiTrophy}
      class="menu"
      label={t("Score sheet")}
      onClick={() => openOverlay("scores")}
    />
  );
}

function RulesButton({ state }: { state: State }) {
  const { openOverlay } = useSession();
  const { scoring, round } = state;
  const stage = scoring.one_round ? scoring.title : t("Round {round}", { round });
  const name =
    state.kind === "daily"
      ? t("The daily deal")
      : showsRating(state) && !state.house_rules.length
        ? t("Rated game")
        : state.rules_name;
  return (
    <button type="button" class="subtitle" onClick={() => openOverlay("menu")}>
      {state.rules.scoring === "single" ? (
        name
      ) : (
        <>
          {stage} <span class="rules-name">· {name}</span>
        </>
      )}
    </button>
  );
}

function TableCaption({ state }: { state: State }) {
  const line = useChat().justSaid.value;
  const isChatOpen = useSession().overlay.value === "chat";
  const slow = useSlowPlayer(state);
  return (
    <Caption
      state={state}
      message={line && !isChatOpen && <ChatBubble state={state} line={line} />}
      prompt={slow && <SlowPlayerActions state={state} {...slow} />}
    />
  );
}
