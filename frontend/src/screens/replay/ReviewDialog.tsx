import { useEffect } from "preact/hooks";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { Dialog } from "../../ui/Dialog";
import { useReplay } from "./context";
import { Note } from "./Note";
import { RetryForm } from "./PlayFromHere";
import { everyMoment, type KeyMoment, lineDoesNotFall } from "./review";
import { Accuracies, CardsOrPlay } from "./Summary";
import { WinChanceChart } from "./WinChanceChart";

interface Props {
  state: State;
  onClose: () => void;
}

export function ReviewDialog({ state, onClose }: Props) {
  const { page, reviewLoader } = useReplay();
  const { review, problem, load } = reviewLoader;
  useEffect(() => void load(), []);
  const found = review.value;
  return (
    <Dialog title={t("Review")} class="review" onClose={onClose}>
      <section class="scrolls" tabindex={0} aria-label={t("The review")}>
        {found ? (
          <>
            <Accuracies state={state} review={found} />
            <WinChanceChart state={state} {...found} />
            <CardsOrPlay state={state} review={found} />
            <ol class="moments">
              {found.moments.map((moment) => (
                <Turn key={moment.step} state={state} moment={moment} onClose={onClose} />
              ))}
            </ol>
            {!everyMoment(found).length && found.judged !== "nothing" && (
              <p>{t("The coach has no better play to show.")}</p>
            )}
            {page.replay.seat !== null && (
              <a class="button to-coach" href="/coach">
                {t("Your coach")}
              </a>
            )}
          </>
        ) : (
          <p role="status">{problem.value || t("The coach is looking at the round…")}</p>
        )}
      </section>
      <RetryForm state={state} step={0} label={t("Try this deal again")} />
    </Dialog>
  );
}

function Turn({ state, moment, onClose }: Props & { moment: KeyMoment }) {
  const { reviewLoader } = useReplay();
  const aboutChart = lineDoesNotFall(reviewLoader.review.value?.points ?? [], moment)
    ? t(
        "The line does not fall here, because the chart knows every hand and the draw. The note compares two turns by what the player could see.",
      )
    : "";
  return (
    <li>
      <Note state={state} moment={moment} aboutChart={aboutChart} onShow={onClose} />
    </li>
  );
}
