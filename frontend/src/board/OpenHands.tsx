import { CardRow } from "../cards/CardRow";
import { highToLow } from "../cards/cards";
import { t } from "../i18n/translate";
import type { State } from "../protocol/types";

/** Every hand face up, for a replay or an admin. */
export function OpenHands({ state }: { state: State }) {
  return (
    <ul class="open-hands" data-players={state.seats.length}>
      {state.open_hands?.map((hand, number) => (
        <li key={number} data-box={`seat-${number}`} aria-current={state.turn === number}>
          <bdi>{state.seats[number]?.name}</bdi>
          {hand.length ? <CardRow cards={hand.toSorted(highToLow)} /> : <em>{t("No cards")}</em>}
        </li>
      ))}
    </ul>
  );
}
