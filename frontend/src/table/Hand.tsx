import { mdiEye } from "@mdi/js";
import { fullName } from "../cards/cards";
import { Watching } from "../company/Claim";
import { Icon } from "../ui/Icon";
import { type Box, visiblePart } from "./layout";
import { actionsOf, isSelected } from "./moves";
import type { Placed } from "./placing";
import { pressable } from "./pressing";
import { isCovered, uncover } from "./store";
import { isYourTurn, type State } from "./types";
import { count, nameOf } from "./words";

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
  if (!seat) return <Watching state={state} />;
  if (seat.out) return <p>You have dropped out of the match, and are watching.</p>;
  if (isCovered.value && seat.cards) return <Cover state={state} />;
  return state.turn !== null && !seat.cards ? <p>You have run out of cards.</p> : null;
}

/** Between the hands of people who share the device. */
function Cover({ state }: { state: State }) {
  const name = nameOf(state, state.you);
  return (
    <div class="cover">
      <p>
        {isYourTurn(state) ? `Pass this device to ${name}` : `${name} plays next on this device`}
      </p>
      <button type="button" class="button primary" onClick={uncover}>
        <Icon path={mdiEye} /> <span>Show {name}’s cards</span>
      </button>
    </div>
  );
}
