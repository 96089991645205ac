import { t } from "../../i18n/translate";
import type { OwnRequestFrame } from "../../protocol/generated";
import { isPerson } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Button } from "../../ui/Button";

/** The button that asks for a seat, or how the viewer's request stands. */
export function ClaimPrompt({ state }: { state: State }) {
  const { presence, openOverlay, send } = useSession();
  const asked = presence.value?.own_request;
  const askable = state.seats.filter((seat) => seat.can_be_asked_for && seat.name !== null);
  const isLate = state.phase !== "waiting" && !askable.every(isPerson);
  if (!askable.some(isPerson) || presence.value?.lost.length) return null;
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
  if (state.days) return t("Open this table in your old browser, and let this one in from there.");
  return playersPresent
    ? t("You have asked for a seat. Waiting for someone at the table…")
    : t("It takes a player to let you in, and none is here just now.");
}
