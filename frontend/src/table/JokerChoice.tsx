import { CardFace, CardRow } from "../cards/CardFace";
import { type Card, highToLow } from "../cards/cards";
import type { Play } from "../protocol/generated";
import { Dialog } from "../ui/Dialog";
import { lay } from "./moves";
import { closeOverlay } from "./store";
import type { State } from "./types";
import { cardNamer } from "./words";

export function JokerChoice({ state, plays }: { state: State; plays: Play[] }) {
  const name = cardNamer(state);
  const cardOf = (play: Play) => play.as as Card;
  const others = state.hand.filter((card) => card !== plays[0]?.card);
  return (
    <Dialog title="The joker stands for…" class="joker-choice" onClose={closeOverlay}>
      {others.length > 0 && (
        <p class="rest">
          Your hand <CardRow cards={others.toSorted(highToLow)} />
        </p>
      )}
      <div class={state.rules.corners === "suit" ? "scrolls by-suit" : "scrolls"}>
        {plays
          .toSorted((a, b) => highToLow(cardOf(a), cardOf(b)))
          .map((play) => (
            <button
              key={play.as}
              type="button"
              aria-label={name(cardOf(play))}
              onClick={() => lay(play)}
            >
              <CardFace card={cardOf(play)} />
            </button>
          ))}
      </div>
    </Dialog>
  );
}
