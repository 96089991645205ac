import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { ClaimPrompt } from "./ClaimPrompt";

/** What a viewer with no seat has in place of a hand. */
export function SpectatorPanel({ state }: { state: State }) {
  const { presence } = useSession();
  return (
    <div class="watching">
      {!presence.value?.promised.length && !presence.value?.own_request && (
        <p>{t("You are watching. The players’ hands stay hidden.")}</p>
      )}
      {state.phase === "finished" &&
      state.host !== null &&
      state.seats.some((seat) => seat.can_be_asked_for) ? (
        <p>
          {presence.value?.promised.length
            ? t("Your seat will be waiting in the rematch.")
            : t("If you are one of them, ask for your seat in the rematch.")}
        </p>
      ) : (
        state.phase !== "finished" && <ClaimPrompt state={state} />
      )}
    </div>
  );
}
