import { winnersOf } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { Avatar } from "../../ui/Avatar";
import { artUrl } from "../../ui/art";

/** A crown marks the winner of a round, and a trophy that of a match of several. */
export function Winners({ state }: { state: State }) {
  const prize = state.winners && !state.scoring.one_round ? "trophy" : "crown";
  return (
    <div class="winners">
      {winnersOf(state).map((seat) => (
        <span key={seat}>
          <Avatar face={state.seats[seat]?.face} />
          <img class={prize} src={artUrl(`${prize}.svg`)} alt="" />
        </span>
      ))}
    </div>
  );
}
