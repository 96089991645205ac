import { useEffect } from "preact/hooks";
import { csrfToken, page } from "../table/page";
import type { State } from "../table/types";
import { nameOf } from "../table/words";
import { Dialog } from "../ui/Dialog";
import { Chart } from "./Chart";
import { loadReview, type Moment, replayPath, review, trouble } from "./review";
import { goTo, imagine } from "./steps";

interface Props {
  state: State;
  onClose: () => void;
}

export function ReviewDialog({ state, onClose }: Props) {
  useEffect(() => void loadReview(), []);
  const found = review.value;
  return (
    <Dialog title="Review" class="review" onClose={onClose}>
      <section class="scrolls" tabindex={0} aria-label="The review">
        {found ? (
          <>
            <Chart state={state} {...found} />
            <ol class="moments">
              {found.moments.map((moment) => (
                <Turn key={moment.step} state={state} moment={moment} onClose={onClose} />
              ))}
            </ol>
            {!found.moments.length && found.judged !== "nothing" && (
              <p>Expert has no better play to show.</p>
            )}
          </>
        ) : (
          <p role="status">{trouble.value || "Expert is looking at the round…"}</p>
        )}
      </section>
      <TryAgain state={state} />
    </Dialog>
  );
}

function Turn({ state, moment, onClose }: Props & { moment: Moment }) {
  const { seat, could_go_out, loss, better } = moment;
  const ending =
    could_go_out || !moment.hand.length
      ? []
      : [better.length ? "Then stop" : "Hold every card, and end the turn"];
  const look = (show: () => void) => () => {
    show();
    onClose();
  };
  return (
    <li>
      <strong>
        {seat === page.replay?.seat ? "You" : nameOf(state, seat)}{" "}
        {could_go_out
          ? "could have gone out"
          : review.value?.judged === "score"
            ? "could have done better for the score"
            : `gave up about ${Math.round(100 * loss)}% of the chance to win`}
      </strong>
      <p>Better: {[...better, ...ending].join(". ")}.</p>
      <div class="actions">
        <button type="button" class="button" onClick={look(() => goTo(moment.step))}>
          Go to the turn
        </button>
        {better.length > 0 && (
          <button type="button" class="button" onClick={look(() => imagine(moment))}>
            Show the better play
          </button>
        )}
      </div>
    </li>
  );
}

function TryAgain({ state }: { state: State }) {
  const dealt = page.replay?.steps[0]?.open_hands ?? [];
  return (
    <form class="actions" method="post" action={`${replayPath}/again`}>
      <input type="hidden" name="csrfmiddlewaretoken" value={csrfToken()} />
      <select name="seat" aria-label="Whose cards to play">
        {state.seats.map(
          ({ name }, seat) =>
            !!dealt[seat]?.length && (
              <option key={seat} value={seat} selected={seat === page.replay?.seat}>
                {seat === page.replay?.seat ? "My cards" : `As ${name}`}
              </option>
            ),
        )}
      </select>
      <button type="submit" class="button primary">
        Try this deal again
      </button>
    </form>
  );
}
