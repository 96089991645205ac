/** The score of the round that put the viewer out. It stays while the match goes on without them. */

import { useEffect, useState } from "preact/hooks";
import { LAST_CARD_MS } from "../../board/PlayArea";
import { t } from "../../i18n/translate";
import type { Frame, State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";
import { useTimeout } from "../../ui/useTimeout";
import { ScoreDialog } from "./ScoreDialog";

function putsViewerOut(frame: Frame): frame is State {
  if (frame.type !== "state" || frame.phase !== "scored" || !frame.events.length) return false;
  const wasDealtIn = frame.yours.some((seat) => frame.shown_hands?.[seat]?.length);
  return wasDealtIn && frame.yours.every((seat) => frame.seats[seat]?.out);
}

/** That round's number, and its last state until the viewer dismisses it. */
export function useFinalScore() {
  const { onFrame } = useSession();
  const [held, setHeld] = useState<State | null>(null);
  const [isDismissed, setDismissed] = useState(false);
  useEffect(() => onFrame((frame) => putsViewerOut(frame) && setHeld(frame)), []);
  return {
    round: held?.round,
    shown: isDismissed ? null : held,
    dismiss: () => setDismissed(true),
  };
}

export function FinalScoreDialog({ state, onClose }: { state: State; onClose: () => void }) {
  const [hasLanded, setHasLanded] = useState(false);
  useTimeout(() => setHasLanded(true), LAST_CARD_MS);
  if (!hasLanded) return null;
  return (
    <ScoreDialog state={state} onClose={onClose}>
      <Button class="primary" autofocus onClick={onClose}>
        {t("Keep watching")}
      </Button>
      <a class="button" href="/">
        {t("Home")}
      </a>
    </ScoreDialog>
  );
}
