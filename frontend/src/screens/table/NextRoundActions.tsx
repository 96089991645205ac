import { useMatch } from "../../features/match/match";
import { SlowPlayerActions, useSlowPlayer } from "../../features/presence/SlowPlayer";
import { t } from "../../i18n/translate";
import { may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { namesOf } from "../../text/players";
import { Button } from "../../ui/Button";

/** The buttons under the score between rounds. */
export function NextRoundActions({ state }: { state: State }) {
  const { send } = useSession();
  const { sit, deal } = useMatch();
  const awaited = state.waiting_for;
  const slow = useSlowPlayer(state);
  if (state.seats[state.you ?? -1]?.stand_in) {
    return (
      <Button class="primary" autofocus onClick={sit}>
        {t("Take my seat back")}
      </Button>
    );
  }
  if (awaited.some((seat) => state.yours.includes(seat))) {
    return (
      <Button class="primary" autofocus onClick={() => send({ type: "next" })}>
        {t("Next round")}
      </Button>
    );
  }
  return (
    <>
      <p role="status">
        {awaited.length
          ? t("Waiting for {names}…", { names: namesOf(state, awaited, "object") })
          : t("Dealing…")}
      </p>
      {slow && <SlowPlayerActions state={state} {...slow} />}
      {may(state, "start") && !state.days && <Button onClick={deal}>{t("Deal now")}</Button>}
    </>
  );
}
