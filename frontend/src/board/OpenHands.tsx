import { CardRow } from "../cards/CardRow";
import { type Card, sortedByRank } from "../cards/cards";
import { t } from "../i18n/translate";
import type { State } from "../protocol/types";
import { Avatar } from "../ui/Avatar";

/** Every hand face up, for a replay or an admin. */
export function OpenHands({ state, marked = [] }: { state: State; marked?: Card[] }) {
  return (
    <ul class="open-hands" data-players={state.seats.length}>
      {state.open_hands?.map((hand, number) => (
        <li key={number} data-box={`seat-${number}`} aria-current={state.turn === number}>
          <span class="who">
            <Avatar face={state.seats[number]?.face} />
            <bdi>{state.seats[number]?.name}</bdi>
          </span>
          {hand.length ? (
            <CardRow cards={sortedByRank(hand)} marked={marked} />
          ) : (
            <em>{t("No cards")}</em>
          )}
        </li>
      ))}
    </ul>
  );
}
