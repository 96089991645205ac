import { mdiPlay } from "@mdi/js";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { nameOf } from "../../text/players";
import { Icon } from "../../ui/Icon";
import { useReplay } from "./context";
import { LaidCards } from "./LaidCards";
import { everyMoment, type KeyMoment, type Review } from "./review";
import { laidIn } from "./turns";

interface Props {
  state: State;
  moment: KeyMoment;
  /** A last sentence, for a note that is shown beside the chart. */
  aboutChart?: string;
  /** One of its two turns has begun to play on the board. */
  onShow?: () => void;
}

/** What the review says of one turn, with the turn as played and the better one to watch. */
export function Note({ state, moment, aboutChart, onShow }: Props) {
  const { page, path, playback, reviewLoader } = useReplay();
  const name = moment.seat === page.replay.seat ? null : nameOf(state, moment.seat);
  const shown = playback.line.value;
  return (
    <>
      <div class="words" tabindex={0}>
        <strong>{verdict(moment, name, reviewLoader.review.value?.judged)}</strong>
        <p>{moment.reason}</p>
        {aboutChart && <p class="quiet">{aboutChart}</p>}
      </div>
      <div class="two-turns">
        {[false, true].map((isBetter) => {
          const line = playback.lineOf(moment, isBetter);
          return (
            <button
              key={isBetter}
              type="button"
              class={isBetter ? "button better" : "button played"}
              aria-current={shown?.turn === moment && shown.isBetter === isBetter}
              onClick={() => {
                playback.playLine(line);
                onShow?.();
              }}
            >
              <span class="name">
                <Icon path={mdiPlay} />
                {isBetter ? t("Better turn") : t("In the game")}
              </span>
              <LaidCards laid={laidIn(line.steps.slice(1))} />
            </button>
          );
        })}
        <a class="button" href={`${path}/turns/${moment.step}`}>
          {t("Try this turn")}
        </a>
      </div>
    </>
  );
}

/** The note on the turn that is on the table, if it has one. */
export function useCurrentMoment(): KeyMoment | undefined {
  const { playback, reviewLoader } = useReplay();
  const { step } = playback.turns[playback.turnIndex.value] ?? {};
  return everyMoment(reviewLoader.review.value).find((moment) => moment.step === step);
}

export function CurrentNote({ state, moment }: Props) {
  const section = useRef<HTMLElement>(null);
  const line = useReplay().playback.line.value;
  // The button that was pressed may have gone, with the review's dialog.
  useEffect(() => {
    if (document.activeElement !== document.body) return;
    section.current?.querySelector<HTMLElement>("[aria-current=true]")?.focus();
  }, [line]);
  return (
    <section class="turn-note" aria-label={t("The review")} ref={section}>
      <Note state={state} moment={moment} />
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
