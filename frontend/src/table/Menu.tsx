import { mdiBookOpenVariant, mdiCardsPlaying, mdiExitToApp, mdiHome } from "@mdi/js";
import { useState } from "preact/hooks";
import { HouseRules } from "../room/HouseRules";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { leave, rematch } from "./match";
import { page } from "./page";
import { isAlone, type State } from "./types";

const QUESTIONS = {
  newDeal: {
    title: "Deal a new game?",
    warning: "The game you are playing ends now, with no winner.",
    answer: "New deal",
    run: rematch,
  },
  leave: {
    title: "Leave this game?",
    warning: "The computer takes your seat for the rest of the match.",
    answer: "Leave",
    run: leave,
  },
};

export function Menu({ state, onClose }: { state: State; onClose: () => void }) {
  const [asking, setAsking] = useState<keyof typeof QUESTIONS | null>(null);
  if (asking) {
    const { title, warning, answer, run } = QUESTIONS[asking];
    return (
      <Dialog key={asking} title={title} onClose={onClose}>
        <p>{warning}</p>
        <div class="actions">
          <button type="button" class="button primary" onClick={() => run().then(onClose)}>
            {answer}
          </button>
          <button type="button" class="button" autofocus onClick={onClose}>
            Keep playing
          </button>
        </div>
      </Dialog>
    );
  }
  const inPlay = state.you !== null && state.phase !== "finished";
  return (
    <Dialog title={`${state.rules_name} · ${page.code}`} onClose={onClose}>
      <div class="scrolls">
        <HouseRules state={state} />
      </div>
      <div class="menu-items">
        {state.you !== null && isAlone(state) && (
          <button
            type="button"
            class="button"
            onClick={() => (inPlay ? setAsking("newDeal") : rematch())}
          >
            <Icon path={mdiCardsPlaying} /> New deal
          </button>
        )}
        <a class="button" href="/rules">
          <Icon path={mdiBookOpenVariant} /> How to play
        </a>
        <a class="button" href="/">
          <Icon path={mdiHome} /> Home{inPlay && " (your seat is kept)"}
        </a>
        {inPlay && !isAlone(state) && (
          <button type="button" class="button" onClick={() => setAsking("leave")}>
            <Icon path={mdiExitToApp} /> Leave the game
          </button>
        )}
      </div>
    </Dialog>
  );
}
