import { ChatDialog } from "../company/Chat";
import { Claim } from "../company/Claim";
import { Players } from "../company/Players";
import { Dialog } from "../ui/Dialog";
import { JokerChoice } from "./JokerChoice";
import { Log } from "./Log";
import { Menu } from "./Menu";
import { leave, rematch } from "./match";
import { endTurn } from "./moves";
import { Preferences } from "./Preferences";
import { closeOverlay, connection, overlay } from "./store";
import type { State } from "./types";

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
  stop: {
    title: "Stop the match now?",
    warning:
      "Whoever leads on the rounds finished so far wins. In the first round, the lowest hand does.",
    answer: "Stop the match",
    run: () => connection.send({ type: "stop" }),
  },
  endTurn: {
    title: "End your turn?",
    warning: "You can still play a card or move a pile.",
    answer: "End it anyway",
    run: () => endTurn(true),
  },
};

export function Overlays({ state }: { state: State }) {
  const open = overlay.value;
  if (!open) return null;
  if (Array.isArray(open)) return <JokerChoice state={state} plays={open} />;
  if (open === "menu") return <Menu state={state} />;
  if (open === "settings") return <Preferences state={state} />;
  if (open === "log") return <Log state={state} />;
  if (open === "chat") return <ChatDialog state={state} />;
  if (open === "players") return <Players state={state} />;
  if (open === "claim") return <Claim state={state} />;
  const { title, warning, answer, run } = QUESTIONS[open];
  return (
    <Dialog title={title} onClose={closeOverlay}>
      <p>{warning}</p>
      <div class="actions">
        <button
          type="button"
          class="button primary"
          onClick={() => {
            closeOverlay();
            run();
          }}
        >
          {answer}
        </button>
        <button type="button" class="button" autofocus onClick={closeOverlay}>
          Keep playing
        </button>
      </div>
    </Dialog>
  );
}
