import { mdiPlay } from "@mdi/js";
import { useLayoutEffect, useState } from "preact/hooks";
import { HandTools } from "../../board/HandTools";
import { cardCount } from "../../cards/names";
import { isolate } from "../../i18n/format";
import { andList } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { VerdictFrame } from "../../protocol/generated";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";
import { Confetti } from "../../ui/Confetti";
import { Dialog } from "../../ui/Dialog";
import { ConnectedScreen } from "../common/ConnectedScreen";
import { PracticeArea } from "../common/PracticeArea";
import { BetterTurn } from "./BetterTurn";

interface Props {
  replayUrl: string;
  isPuzzle: boolean;
  onRestart: () => void;
}

/** Another try at one turn of a finished round. */
export function TurnScreen({ replayUrl, isPuzzle, onRestart }: Props) {
  const { onFrame } = useSession();
  const [verdict, setVerdict] = useState<VerdictFrame | null>(null);
  const [start, setStart] = useState<State | null>(null);
  const [isWatching, setIsWatching] = useState(false);
  useLayoutEffect(
    () =>
      onFrame((frame) => {
        if (frame.type === "verdict") setVerdict(frame);
        if (frame.type === "state" && frame.version === 0) setStart(frame);
      }),
    [],
  );
  function restart(): void {
    setVerdict(null);
    setIsWatching(false);
    onRestart();
  }
  if (isWatching && start && verdict) {
    const close = () => setIsWatching(false);
    return <BetterTurn start={start} verdict={verdict} onRestart={restart} onClose={close} />;
  }
  return (
    <ConnectedScreen>
      {(state) => (
        <PracticeArea
          state={state}
          subtitle={
            <a class="subtitle" href={isPuzzle ? "/coach" : replayUrl}>
              {isPuzzle ? t("Your coach") : t("Replay")}
            </a>
          }
          instructions={<Instructions state={state} />}
          tools={<HandTools state={state} />}
          ending={{
            isReached: !!verdict,
            buttonLabel: t("How did I do?"),
            dialog: (close) =>
              verdict && (
                <Verdict
                  verdict={verdict}
                  replayUrl={replayUrl}
                  isPuzzle={isPuzzle}
                  onRestart={restart}
                  onWatch={() => setIsWatching(true)}
                  onClose={close}
                />
              ),
          }}
        />
      )}
    </ConnectedScreen>
  );
}

function Instructions({ state }: { state: State }) {
  const after = (state.you ?? 0) + 1;
  const others = [...state.seats.slice(after), ...state.seats.slice(0, after - 1)];
  const hands = andList(
    others.flatMap(({ name, cards }) =>
      cards
        ? [t("{name} with {cards}", { name: isolate(name ?? ""), cards: cardCount(cards) })]
        : [],
    ),
  );
  return (
    <section class="coach">
      <h2>{t("Try the turn again")}</h2>
      <p>{t("Play it as you would now, then end your turn. Against you: {hands}.", { hands })}</p>
    </section>
  );
}

function Verdict({
  verdict,
  replayUrl,
  isPuzzle,
  onRestart,
  onWatch,
  onClose,
}: Props & { verdict: VerdictFrame; onWatch: () => void; onClose: () => void }) {
  const isBest = verdict.grade === "best";
  const title = {
    best: t("Well played!"),
    better: t("Better than in the game"),
    same: t("About the same as in the game"),
    worse: t("The game’s turn was better"),
  }[verdict.grade];
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="scrolls verdict">
        <p>{verdict.message}</p>
      </div>
      {!isBest && (
        <Button icon={mdiPlay} onClick={onWatch}>
          {t("Show the better turn")}
        </Button>
      )}
      <div class="actions">
        <button type="button" class={isBest ? "button" : "button primary"} onClick={onRestart}>
          {t("Try again")}
        </button>
        <a
          class={isBest ? "button primary" : "button"}
          href={isPuzzle ? "/coach/puzzle" : replayUrl}
        >
          {isPuzzle ? t("Another puzzle") : t("Back to the replay")}
        </a>
      </div>
      {isBest && <Confetti />}
    </Dialog>
  );
}
