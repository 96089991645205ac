import type { ComponentChildren } from "preact";
import { periodList } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { nameOf } from "../../text/players";
import { Button } from "../../ui/Button";
import { useReplay } from "./context";
import type { KeyMoment, Review } from "./review";

interface Props {
  state: State;
  moment: KeyMoment;
  /** A last sentence, for a note that is shown beside the chart. */
  aboutChart?: string;
  /** A button to go beside "Try this turn". */
  children: ComponentChildren;
}

/** What the review says of one turn. */
export function Note({ state, moment, aboutChart, children }: Props) {
  const { page, path, reviewLoader } = useReplay();
  const name = moment.seat === page.replay.seat ? null : nameOf(state, moment.seat);
  return (
    <>
      <div class="words" tabindex={0}>
        <strong>{verdict(moment, name, reviewLoader.review.value?.judged)}</strong>
        <p>{moment.reason}</p>
        <p class="better">{t("Better: {plays}.", { plays: periodList(moment.better) })}</p>
        {aboutChart && <p class="quiet">{aboutChart}</p>}
      </div>
      <div class="actions">
        {children}
        <a class="button" href={`${path}/turns/${moment.step}`}>
          {t("Try this turn")}
        </a>
      </div>
    </>
  );
}

/** The note for the turn that is on the table, for as long as it is. */
export function CurrentNote({ state }: { state: State }) {
  const { playback, reviewLoader } = useReplay();
  const step = playback.step.value;
  const moment = reviewLoader.review.value?.moments.findLast(
    (each) => each.step <= step && step <= each.last_step,
  );
  if (!moment) return null;
  const isShowingBetter = playback.betterTurnSeat.value !== null;
  return (
    <section class="turn-note" aria-label={t("The review")}>
      <Note state={state} moment={moment}>
        <Button
          onClick={() =>
            isShowingBetter ? playback.goTo(moment.last_step) : playback.showBetterTurn(moment)
          }
        >
          {isShowingBetter ? t("Show what was played") : t("Show the better play")}
        </Button>
      </Note>
    </section>
  );
}

/** What went wrong in a turn. `name` is null for the viewer's own. */
function verdict(
  moment: KeyMoment,
  name: string | null,
  judged: Review["judged"] | undefined,
): string {
  if (moment.could_go_out)
    return name ? t("{name} could have gone out", { name }) : t("You could have gone out");
  if (judged === "score") {
    return name
      ? t("{name} could have done better for the score", { name })
      : t("You could have done better for the score");
  }
  const percent = Math.round(100 * moment.loss);
  return name
    ? t("{name} gave up about {percent}% of the chance to win", { name, percent })
    : t("You gave up about {percent}% of the chance to win", { percent });
}
