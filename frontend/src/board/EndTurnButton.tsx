import { t } from "../i18n/translate";
import type { State } from "../protocol/types";
import { useSession } from "../session/context";

export function EndTurnButton({ state }: { state: State }) {
  const { hint, endTurn, endTurnCoolingDown } = useSession();
  const allowed = state.legal.some((action) => action.type === "end");
  const prompted = hint.value?.type === "end" || (allowed && state.legal.length === 1);
  const draws = state.stock > 0 && state.rules.draw === "end" && !state.cannot_end;
  return (
    <button
      type="button"
      class={prompted ? "button primary main prompted" : "button primary main"}
      aria-disabled={!allowed || endTurnCoolingDown.value}
      onClick={() => endTurn()}
    >
      {draws ? t("End turn and draw") : t("End turn")}
      {state.cannot_end && <small>{state.cannot_end}</small>}
    </button>
  );
}
