import { t } from "../../i18n/translate";
import type { SeatFrame } from "../../protocol/generated";
import { isPerson } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";

/** The button that asks for a seat, or how the viewer's request stands. */
export function ClaimPrompt({ state }: { state: State }) {
  const { presence, openOverlay } = useSession();
  const asked = presence.value?.own_request;
  const isLate = state.phase !== "waiting" && !state.seats.every(isPerson);
  if (!state.seats.some(isPerson) || presence.value?.lost.length) return null;
  if (presence.value?.promised.length) {
    return (
      <p role="status">
        {state.scoring.one_round
          ? t("You’re in. Smart finishes this round, and the seat is yours in the rematch.")
          : t("You’re in. Smart finishes this round, and the seat is yours at the next deal.")}
      </p>
    );
  }
  return (
    <>
      {asked && (
        <p role="status">
          {asked.declined
            ? t("The table said no.")
            : state.days &&
                state.phase !== "waiting" &&
                isPerson(state.seats[asked.seat] as SeatFrame)
              ? t(
                  "Open the table in your old browser to let this one in. The other players can do it once you have missed a turn.",
                )
              : presence.value?.present.length || state.days
                ? t("You have asked for a seat. Waiting for someone at the table…")
                : t("It takes a player to let you in, and none is here just now.")}
        </p>
      )}
      {(!asked || asked.declined) && (
        <button type="button" class="button" onClick={() => openOverlay("claim")}>
          {isLate
            ? t("Are you one of these players, or joining late?")
            : t("Are you one of these players?")}
        </button>
      )}
    </>
  );
}
