import { useEffect } from "preact/hooks";
import { csrfToken } from "../../device/api";
import { periodList } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { nameOf } from "../../text/players";
import { Dialog } from "../../ui/Dialog";
import { useReplay } from "./context";
import type { KeyMoment, Review } from "./review";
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
              <p>{t("Expert has no better play to show.")}</p>
            )}
          </>
        ) : (
          <p role="status">{problem.value || t("Expert is looking at the round…")}</p>
        )}
      </section>
      <TryAgain state={state} />
    </Dialog>
  );
}

function Turn({ state, moment, onClose }: Props & { moment: KeyMoment }) {
  const { page, playback, reviewLoader } = useReplay();
  const { seat, could_go_out, better } = moment;
  const name = seat === page.replay.seat ? null : nameOf(state, seat);
  const ending =
    could_go_out || !moment.hand.length
      ? []
      : [better.length ? t("Then stop") : t("Hold every card, and end the turn")];
  const andClose = (show: () => void) => () => {
    show();
    onClose();
  };
  return (
    <li>
      <strong>{verdict(moment, name, reviewLoader.review.value?.judged)}</strong>
      <p>{t("Better: {plays}.", { plays: periodList([...better, ...ending]) })}</p>
      <div class="actions">
        <button type="button" class="button" onClick={andClose(() => playback.goTo(moment.step))}>
          {t("Go to the turn")}
        </button>
        {better.length > 0 && (
          <button
            type="button"
            class="button"
            onClick={andClose(() => playback.showBetterTurn(moment))}
          >
            {t("Show the better play")}
          </button>
        )}
      </div>
    </li>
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
