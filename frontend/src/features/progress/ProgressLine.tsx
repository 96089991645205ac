import { formatNumber } from "../../i18n/format";
import { t } from "../../i18n/translate";
import { showsRating } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import type { Progress } from "./progress";

/** It keeps its room while the rating is awaited, so that the buttons below do not move. */
export function ProgressLine({ state, progress }: { state: State; progress: Progress | null }) {
  if (state.phase !== "finished" || state.you === null || !showsRating(state)) return null;
  const { rating = null, change = null } = progress ?? {};
  return (
    <p class="new-rating">
      {rating !== null &&
        change !== null &&
        t("Your rating: {rating} ({change})", {
          rating,
          change: change < 0 ? formatNumber(change) : `+${change}`,
        })}
    </p>
  );
}
