import { useEffect, useMemo } from "preact/hooks";
import { OpenHands } from "../../board/OpenHands";
import { t } from "../../i18n/translate";
import type { VerdictFrame } from "../../protocol/generated";
import type { State } from "../../protocol/types";
import { SessionContext } from "../../session/context";
import { createSession } from "../../session/session";
import { createReplayTransport } from "../../transport/replayTransport";
import { Brand } from "../../ui/Brand";
import { Button } from "../../ui/Button";
import { OpenTable } from "../replay/OpenTable";
import { PlaybackControls } from "../replay/PlaybackControls";
import { createPlayback } from "../replay/playback";

interface Props {
  /** The table before the turn, as its player saw it. */
  start: State;
  verdict: VerdictFrame;
  onRestart: () => void;
  onClose: () => void;
}

/** Plays the coach's turn on the board, as a replay does for a note. */
export function BetterTurn({ start, verdict, onRestart, onClose }: Props) {
  const { session, playback } = useMemo(() => startPlaying(start, verdict), []);
  const state = session.state.value as State;
  const hasLeft = !playback.line.value;
  useEffect(() => {
    if (hasLeft) onClose();
  }, [hasLeft]);
  const bar = (
    <header class="bar">
      <Brand>
        <h1>{t("Better turn")}</h1>
      </Brand>
      <span class="tools">
        <Button autofocus onClick={onClose}>
          {t("Close")}
        </Button>
      </span>
    </header>
  );
  return (
    <SessionContext.Provider value={session}>
      <div class="live better-turn">
        <OpenTable playback={playback} told={state} bar={bar}>
          <OpenHands state={state} />
          <PlaybackControls playback={playback} />
          <Button class="play-on primary" onClick={onRestart}>
            {t("Try again")}
          </Button>
        </OpenTable>
      </div>
    </SessionContext.Provider>
  );
}

function startPlaying(start: State, { plays, better }: VerdictFrame) {
  const seat = start.you as number;
  const open_hands = start.seats.map((_, each) => (each === seat ? start.hand : []));
  const watched = { ...start, you: null, yours: [], hand: [], legal: [], events: [], open_hands };
  const transport = createReplayTransport([watched]);
  const session = createSession(transport);
  const playback = createPlayback(transport, 0);
  playback.playLine(playback.lineOf({ step: 0, last_step: 0, seat, plays, better }, true));
  return { session, playback };
}
