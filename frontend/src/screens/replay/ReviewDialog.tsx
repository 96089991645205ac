import { useEffect } from "preact/hooks";
import { csrfToken } from "../../device/api";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useReplay } from "./context";
import { Note } from "./Note";
import { type KeyMoment, lineDoesNotFall } from "./review";
import { WinChanceChart } from "./WinChanceChart";

interface Props {
  state: State;
  onClose: () => void;
}

export function ReviewDialog({ state, onClose }: Props) {
  const { review, problem, load } = useReplay().reviewLoader;
  useEffect(() => void load(), []);
  const found = review.value;
  return (
    <Dialog title={t("Review")} class="review" onClose={onClose}>
      <section class="scrolls" tabindex={0} aria-label={t("The review")}>
        {found ? (
          <>
            <WinChanceChart state={state} {...found} />
            <ol class="moments">
              {found.moments.map((moment) => (
                <Turn key={moment.step} state={state} moment={moment} onClose={onClose} />
              ))}
            </ol>
            {!found.moments.length && found.judged !== "nothing" && (
              <p>{t("The coach has no better play to show.")}</p>
            )}
          </>
        ) : (
          <p role="status">{problem.value || t("The coach is looking at the round…")}</p>
        )}
      </section>
      <TryAgain state={state} />
    </Dialog>
  );
}

function Turn({ state, moment, onClose }: Props & { moment: KeyMoment }) {
  const { playback, reviewLoader } = useReplay();
  const aboutChart = lineDoesNotFall(reviewLoader.review.value?.points ?? [], moment)
    ? t(
        "The line does not fall here, because the chart knows every hand and the draw. The note compares two turns by what the player could see.",
      )
    : "";
  function goToTheTurn(): void {
    playback.goTo(moment.step);
    onClose();
  }
  return (
    <li>
      <Note state={state} moment={moment} aboutChart={aboutChart}>
        <Button onClick={goToTheTurn}>{t("Go to the turn")}</Button>
      </Note>
    </li>
  );
}

function TryAgain({ state }: { state: State }) {
  const { page, path } = useReplay();
  const dealt = page.replay.steps[0]?.open_hands ?? [];
  return (
    <form class="actions" method="post" action={`${path}/again`}>
      <input type="hidden" name="csrfmiddlewaretoken" value={csrfToken()} />
      <select name="seat" aria-label={t("Whose cards to play")}>
        {state.seats.map(
          ({ name }, seat) =>
            !!dealt[seat]?.length && (
              <option key={seat} value={seat} selected={seat === page.replay.seat}>
                {seat === page.replay.seat ? t("My cards") : t("As {name}", { name: name ?? "" })}
              </option>
            ),
        )}
      </select>
      <button type="submit" class="button primary">
        {t("Try this deal again")}
      </button>
    </form>
  );
}
