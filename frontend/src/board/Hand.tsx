import { mdiEye } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { cardName } from "../cards/names";
import { t, tn } from "../i18n/translate";
import type { SeatFrame } from "../protocol/generated";
import { isYourTurn } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { useSession } from "../session/context";
import { actionsFor } from "../session/selection";
import { nameOf } from "../text/players";
import { Button } from "../ui/Button";
import { type Box, visiblePart } from "./layout";
import type { PlacedCard } from "./placedCards";
import { pointerHandlers } from "./pointer";

interface Props {
  state: State;
  cards: PlacedCard[];
  box: Box | undefined;
  /** Shown in place of the cards to a viewer with no seat. */
  forSpectator: ComponentChildren;
}

/** One button for the part of each card that shows. They hold still while the cards travel. */
export function Hand({ state, cards, box, forSpectator }: Props) {
  const session = useSession();
  const seat = state.seats[state.you ?? -1];
  const spots = cards.map(({ spot }) => spot);
  return (
    <fieldset
      class="hand"
      data-box="hand"
      aria-label={tn("Your hand, {count} card", "Your hand, {count} cards", cards.length)}
    >
      {cards.map(({ card }, index) => {
        const { x, y, width, height } = visiblePart(spots, index);
        const playable = actionsFor(state, { card }).length > 0;
        return (
          <button
            key={card}
            type="button"
            class={playable ? "held-card playable" : "held-card"}
            style={{
              translate: `${x - (box?.x ?? 0)}px ${y - (box?.y ?? 0)}px`,
              width: `${width}px`,
              height: `${height}px`,
            }}
            data-card={card}
            aria-label={cardName(card, "suit")}
            aria-pressed={session.isSelected({ card })}
            aria-describedby={playable ? "can-be-played" : undefined}
            {...pointerHandlers(session, { card })}
          />
        );
      })}
      {!cards.length && (seat ? <EmptyHand state={state} seat={seat} /> : forSpectator)}
    </fieldset>
  );
}

function EmptyHand({ state, seat }: { state: State; seat: SeatFrame }) {
  const { isCovered } = useSession();

  if (seat.out) return <p>{t("You have dropped out of the match, and are watching.")}</p>;
  if (isCovered.value && seat.cards) return <Cover state={state} />;
  return state.turn !== null && !seat.cards ? <p>{t("You have run out of cards.")}</p> : null;
}

/** Hides the hand on a shared device, until the next player asks to see it. */
function Cover({ state }: { state: State }) {
  const { uncover, isPassing } = useSession();
  const name = nameOf(state, state.you);
  return (
    <div class="cover">
      <p>
        {isYourTurn(state)
          ? t("Pass this device to {name}", { name })
          : t("{name} plays next on this device", { name })}
      </p>
      <Button icon={mdiEye} class="primary" aria-disabled={isPassing.value} onClick={uncover}>
        <span>{t("Show {name}’s cards", { name })}</span>
      </Button>
    </div>
  );
}
