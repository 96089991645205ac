import { useEffect, useState } from "preact/hooks";
import { joinSentences } from "../../i18n/lists";
import { t, tn } from "../../i18n/translate";

/** The streak, as the site has it once today's puzzle is solved. */
export function StreakLine() {
  const [streak, setStreak] = useState<{ days: number; hinted: boolean } | null>(null);
  useEffect(() => {
    fetch("/api/puzzle-streak")
      .then((response) => (response.ok ? response.json() : null))
      .then(setStreak, () => {});
  }, []);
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
