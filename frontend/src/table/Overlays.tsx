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
import { closeOverlay, connection, overlay, type Question } from "./store";
import type { State } from "./types";
import { count, nameOf, namesOf } from "./words";

interface Confirmation {
  title: string;
  warning: string;
  answer: string;
  refusal?: string;
  run: () => unknown;
}

function confirmation(state: State, question: Question | { standIn: number }): Confirmation {
  switch (question) {
    case "newDeal":
      return {
        title: "Deal a new game?",
        warning: "The game you are playing ends now, with no winner.",
        answer: "New deal",
        run: rematch,
      };
    case "leave":
      return {
        title: "Leave this game?",
        warning: "The computer takes your seat for the rest of the match, and it counts as a loss.",
        answer: "Leave",
        run: leave,
      };
    case "stop":
      return {
        title: "Stop the match now?",
        warning: `${ifStopped(state)} A stopped match counts in nobody’s record.`,
        answer: "Stop the match",
        run: () => connection.send({ type: "stop" }),
      };
    case "endTurn":
      return {
        title: "End your turn?",
        warning: "You can still play a card or move a pile.",
        answer: "End it anyway",
        run: () => endTurn(true),
      };
    default:
      return {
        title: `Let Smart play for ${nameOf(state, question.standIn)}?`,
        warning:
          "Smart plays their cards until they take the seat back, and may finish the game without them. They will be told that you chose this.",
        answer: "Let Smart play",
        refusal: "Keep waiting",
        run: () => connection.send({ type: "stand_in", seat: question.standIn }),
      };
  }
}

function ifStopped(state: State): string {
  const leaders = state.leaders;
  if (!leaders.length) return "No round has been finished, so nobody wins.";
  const total = count(state.seats[leaders[0] ?? -1]?.score ?? 0, state.scoring.unit);
  const dropped = state.phase === "playing" ? "This round is not scored. " : "";
  return `${dropped}The win goes to ${namesOf(state, leaders)}, with ${total}.`;
}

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
  const { title, warning, answer, refusal = "Keep playing", run } = confirmation(state, open);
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
          {refusal}
        </button>
      </div>
    </Dialog>
  );
}
