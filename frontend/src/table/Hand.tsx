import { fullName } from "../cards/cards";
import { type Box, visiblePart } from "./layout";
import { actionsOf, isSelected } from "./moves";
import type { Placed } from "./placing";
import { pressable } from "./pressing";
import type { State } from "./types";
import { count } from "./words";

interface Props {
  state: State;
  cards: Placed[];
  box: Box | undefined;
}

/** One button for the part of each card that shows. They hold still while the cards travel. */
export function Hand({ state, cards, box }: Props) {
  const spots = cards.map(({ spot }) => spot);
  return (
    <fieldset class="hand" data-box="hand" aria-label={`Your hand, ${count(cards.length, "card")}`}>
      {cards.map(({ card }, index) => {
        const { x, y, width, height } = visiblePart(spots, index);
        const playable = actionsOf(state, { card }).length > 0;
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
            aria-label={fullName(card)}
            aria-pressed={isSelected({ card })}
            aria-describedby={playable ? "can-be-played" : undefined}
            {...pressable({ card })}
          />
        );
      })}
      {!cards.length && <Absence state={state} />}
    </fieldset>
  );
}

function Absence({ state }: { state: State }) {
  const seat = state.seats[state.you ?? -1];
  if (!seat) return <p>You are watching. The players’ hands stay hidden.</p>;
  if (seat.out) return <p>You have dropped out of the match, and are watching.</p>;
  return state.turn !== null && !seat.cards ? <p>You have run out of cards.</p> : null;
}
