/** What the others can do about someone who holds up the game. */

import { useMemo } from "preact/hooks";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { useSecondsSince } from "../../session/useSecondsSince";
import { nameOf } from "../../text/players";
import { Button } from "../../ui/Button";
import { RemindButton } from "./RemindButton";
import { usePresence } from "./usePresence";

const NUDGE_AFTER_SECONDS = 15;

interface SlowPlayer {
  seat: number;
  away: boolean;
}

/** The player who is holding up the game, once they are away or have taken a while. */
export function useSlowPlayer(state: State): SlowPlayer | null {
  const { serverNow } = useSession();
  const { isAway, mayStandIn } = usePresence(state);
  const others =
    state.you === null ? [] : state.waiting_for.filter((seat) => !state.yours.includes(seat));
  const seat = others.find((each) => isAway(each)) ?? others[0];
  const waited = useSecondsSince(
    useMemo(() => (seat === undefined ? undefined : serverNow()), [seat, state.version]),
  );
  if (seat === undefined) return null;
  const away = isAway(seat);
  return state.days || away || mayStandIn(seat) || waited >= NUDGE_AFTER_SECONDS
    ? { seat, away }
    : null;
}

export function SlowPlayerActions({ state, seat, away }: SlowPlayer & { state: State }) {
  const { send, openOverlay } = useSession();
  const { mayStandIn, canBeNudged } = usePresence(state);
  const name = nameOf(state, seat);
  const nudge = () => send({ type: "nudge", seat });
  return (
    <div class="delay">
      {away && !state.days && !(canBeNudged(seat) && mayStandIn(seat)) && (
        <span>{t("{name} is away", { name })}</span>
      )}
      {canBeNudged(seat) ? (
        <Button onClick={nudge}>{t("Nudge {name}", { name })}</Button>
      ) : (
        !mayStandIn(seat) && <RemindButton name={state.seats[seat]?.name ?? ""} />
      )}
      {mayStandIn(seat) && (
        <Button onClick={() => openOverlay({ standIn: seat })}>{t("Let Smart play")}</Button>
      )}
    </div>
  );
}
