import { t } from "../i18n/translate";
import type { State } from "../protocol/types";
import { useSession } from "../session/context";

export const endTurnLabel = ({ stock, rules, cannot_end }: State) =>
  stock > 0 && rules.draw === "end" && !cannot_end ? t("End turn and draw") : t("End turn");

export function EndTurnButton({ state }: { state: State }) {
  const { hint, endTurn, endTurnCoolingDown } = useSession();
  const allowed = state.legal.some((action) => action.type === "end");
  const prompted = hint.value?.type === "end" || (allowed && state.legal.length === 1);
  return (
    <button
      type="button"
      class={prompted ? "button primary main prompted" : "button primary main"}
      aria-disabled={!allowed || endTurnCoolingDown.value}
      onClick={() => endTurn()}
    >
      {endTurnLabel(state)}
      {state.cannot_end && <small>{state.cannot_end}</small>}
    </button>
  );
}
