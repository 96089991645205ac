import { CardRow } from "../cards/CardFace";
import { highToLow } from "../cards/cards";
import type { State } from "./types";

/** Every hand face up, for a replay or an admin. */
export function OpenHands({ state }: { state: State }) {
  return (
    <ul class="open-hands" data-players={state.seats.length}>
      {state.open_hands?.map((hand, number) => (
        <li key={number} data-box={`seat-${number}`} aria-current={state.turn === number}>
          <bdi>{state.seats[number]?.name}</bdi>
          {hand.length ? <CardRow cards={hand.toSorted(highToLow)} /> : <em>No cards</em>}
        </li>
      ))}
    </ul>
  );
}
