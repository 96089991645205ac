import { CardFace } from "../cards/CardFace";
import { CardRow } from "../cards/CardRow";
import { type Card, highToLow, sortedByRank } from "../cards/cards";
import { cardName } from "../cards/names";
import { t } from "../i18n/translate";
import type { Play } from "../protocol/generated";
import { cardNaming, suitsMatter } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { useSession } from "../session/context";
import { Dialog } from "../ui/Dialog";

export function JokerChoice({ state, plays }: { state: State; plays: Play[] }) {
  const { play, closeOverlay } = useSession();
  const cardOf = (choice: Play) => choice.as as Card;
  const others = state.hand.filter((card) => card !== plays[0]?.card);
  return (
    <Dialog title={t("The joker stands for…")} class="joker-choice" onClose={closeOverlay}>
      {others.length > 0 && (
        <p class="rest">
          {t("Your hand")} <CardRow cards={sortedByRank(others)} />
        </p>
      )}
      <div class={suitsMatter(state) ? "scrolls by-suit" : "scrolls"}>
        {[...plays]
          .sort((a, b) => highToLow(cardOf(a), cardOf(b)))
          .map((choice) => (
            <button
              key={choice.as}
              type="button"
              aria-label={cardName(cardOf(choice), cardNaming(state))}
              onClick={() => play(choice)}
            >
              <CardFace card={cardOf(choice)} />
            </button>
          ))}
      </div>
    </Dialog>
  );
}
