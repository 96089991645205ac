import { t } from "../../i18n/translate";
import type { State } from "../../protocol/types";
import { nameOf } from "../../text/players";
import { Avatar } from "../../ui/Avatar";
import { useReplay } from "./context";
import { luckSentence, type Review } from "./review";

interface Props {
  state: State;
  review: Review;
}

/** The accuracy of each person who has one. */
export function Accuracies({ state, review: { accuracy } }: Props) {
  if (accuracy.every((percent) => percent === null)) return null;
  return (
    <ul class="accuracies">
      {accuracy.map(
        (percent, seat) =>
          percent !== null && (
            <li key={seat}>
              <Avatar face={state.seats[seat]?.face} />
              <bdi>{state.seats[seat]?.name}</bdi>
              <span>{t("Accuracy")}</span>
              <strong>{t("{percent}%", { percent })}</strong>
            </li>
          ),
      )}
    </ul>
  );
}

/** What the cards and the play were each worth to the viewer, or else to the first person. */
export function CardsOrPlay({ state, review }: Props) {
  const { page, playback } = useReplay();
  const own = page.replay.seat;
  const dealtIn = state.seats.flatMap((_, each) =>
    playback.steps[0]?.open_hands?.[each]?.length ? [each] : [],
  );
  const seat =
    dealtIn.find((each) => each === own) ??
    dealtIn.find((each) => state.seats[each]?.kind === "human") ??
    dealtIn[0] ??
    0;
  const [luck, play] = [review.luck[seat] ?? 0, review.play[seat] ?? 0];
  const longest = Math.max(0.5, Math.abs(luck), Math.abs(play));
  return (
    <figure class="cards-or-play">
      <figcaption>
        <strong>{luckSentence(luck, play)}</strong>{" "}
        {seat === own
          ? t("What moved your chance to win:")
          : t("What moved {name}’s chance to win:", { name: nameOf(state, seat) })}
      </figcaption>
      <dl>
        <Bar name={t("Deal and draws")} worth={luck} longest={longest} />
        <Bar name={t("Everyone’s play")} worth={play} longest={longest} />
      </dl>
    </figure>
  );
}

function Bar({ name, worth, longest }: { name: string; worth: number; longest: number }) {
  const points = Math.round(100 * Math.abs(worth));
  const sign = !points ? "" : worth > 0 ? "+" : "−";
  const width = (50 * Math.abs(worth)) / longest;
  return (
    <>
      <dt>{name}</dt>
      <dd>
        <svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
          <rect
            class={worth < 0 ? "lost" : "gained"}
            x={worth < 0 ? 50 - width : 50}
            y={1}
            width={width}
            height={8}
          />
          <path d="M50 0V10" />
        </svg>
        <span>{t("{percent}%", { percent: `${sign}${points}` })}</span>
      </dd>
    </>
  );
}
