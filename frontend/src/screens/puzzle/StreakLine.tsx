import { useEffect, useState } from "preact/hooks";
import { joinSentences } from "../../i18n/lists";
import { t, tn } from "../../i18n/translate";

const ASK_AGAIN_MS = 2000;
const NONE = { days: 0, hinted: false };

/** The streak, as the site has it once today's puzzle is solved. */
export function StreakLine() {
  const [streak, setStreak] = useState<typeof NONE | null>(null);
  useEffect(() => {
    if (streak) return;
    let request: AbortController | undefined;
    function ask(): void {
      request?.abort();
      request = new AbortController();
      fetch("/api/puzzle-streak", { signal: request.signal })
        .then(async (response) => setStreak(response.ok ? await response.json() : NONE))
        .catch(() => {});
    }
    ask();
    // A request on a connection that has died is never answered.
    const timer = setInterval(ask, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [streak]);
  return (
    <p class="streak">
      {joinSentences(
        !!streak?.hinted && t("With a hint, it keeps your streak going but does not add to it."),
        !!streak?.days &&
          tn("Your streak is {count} day.", "Your streak is {count} days.", streak.days),
        t("There is a new puzzle tomorrow."),
      )}
    </p>
  );
}
