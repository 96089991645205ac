import { t } from "../../i18n/translate";
import type { OwnRequestFrame, SeatFrame } from "../../protocol/generated";
import { isPerson, may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";

/** Whether to offer the seat: to ask for, or to sign in for if its player has an account. */
export function isOnOffer(state: State, seat: SeatFrame): boolean {
  if (seat.name === null || !seat.can_be_asked_for) return false;
  if (isPerson(seat) && !seat.guest) return true;
  // A browser with no user yet may send nothing. It gets one as it asks.
  const mayAsk = may(state, "ask") || !may(state, "withdraw");
  return mayAsk && (isPerson(seat) || !seat.out);
}

/** The button that asks for a seat, or how the viewer's request stands. */
export function ClaimPrompt({ state }: { state: State }) {
  const { presence, openOverlay, send } = useSession();
  const asked = presence.value?.own_request;
  const askable = state.seats.filter((seat) => isOnOffer(state, seat));
  const isLate = state.phase !== "waiting" && !askable.every(isPerson);
  if (presence.value?.lost.length) return null;
  if (presence.value?.promised.length) {
    return (
      <p role="status">
        {state.scoring.one_round
          ? t("You’re in. Smart finishes this round, and the seat is yours in the rematch.")
          : t("You’re in. Smart finishes this round, and the seat is yours at the next deal.")}
      </p>
    );
  }
  if (!askable.some(isPerson)) return null;
  return (
    <>
      {asked && <p role="status">{howItStands(state, asked, presence.value?.present.length)}</p>}
      {asked && !asked.declined && (
        <Button onClick={() => send({ type: "withdraw" })}>{t("Withdraw my request")}</Button>
      )}
      {(!asked || asked.declined) && (
        <Button onClick={() => openOverlay("claim")}>
          {isLate
            ? t("Are you one of these players, or joining late?")
            : t("Are you one of these players?")}
        </Button>
      )}
    </>
  );
}

function howItStands(state: State, asked: OwnRequestFrame, playersPresent = 0): string {
  if (asked.lapsed) return t("That seat has gone to someone else.");
  if (asked.declined) return t("The table said no.");
  if (state.days && asked.can_be_vouched_for) {
    return state.phase === "waiting"
      ? t("You have asked for your seat. The host can let you in when they next look.")
      : t("You have asked for your seat. Any player can let you in when they next look.");
  }
  if (state.days) {
    return t(
      "Ask the site’s admin to get you back in. The other players can’t yet, but your old browser can, if you have it.",
    );
  }
  return playersPresent
    ? t("You have asked for a seat. Waiting for someone at the table…")
    : t("It takes a player to let you in, and none is here just now.");
}
