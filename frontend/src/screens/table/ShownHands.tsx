/** What each player was left with at the end of a round, and what it cost them. */

import { CardRow } from "../../cards/CardRow";
import { sortedByRank } from "../../cards/cards";
import { formatNumber } from "../../i18n/format";
import { commaList } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import { isYou, roundWinners } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { scoreAmount } from "../../text/scores";
import { Avatar } from "../../ui/Avatar";

const nameIn = (state: State, seat: number) =>
  isYou(state, seat) ? t("You") : state.seats[seat]?.name;

/** The seats that were dealt in. Someone who dropped out earlier was not. */
const playersOf = (state: State) =>
  (state.shown_hands ?? []).flatMap((hand, number) =>
    state.seats[number]?.out && !hand.length ? [] : [{ hand, number }],
  );

export function ShownHands({ state }: { state: State }) {
  if (!state.shown_hands) return null;
  return (
    <ul class="hands">
      {playersOf(state).map(({ hand, number }) => {
        const points = state.result?.points[number] ?? 0;
        return (
          <li key={number}>
            <Avatar face={state.seats[number]?.face} />
            <span class="who">
              <bdi>{nameIn(state, number)}</bdi>
              <small>
                {commaList(
                  [standing(state, number), state.seats[number]?.help ? t("with help") : ""].filter(
                    Boolean,
                  ),
                )}
              </small>
            </span>
            {hand.length ? <CardRow cards={sortedByRank(hand)} /> : <em>{t("No cards left")}</em>}
            <strong class="points">
              <span>
                {state.pot !== null && points > 0 && "+"}
                {scoreAmount(points, state.scoring.unit)}
              </span>
              {!state.scoring.one_round && (
                <small>
                  {t("Total {score}", { score: formatNumber(state.seats[number]?.score ?? 0) })}
                </small>
              )}
            </strong>
          </li>
        );
      })}
    </ul>
  );
}

function standing(state: State, seat: number): string {
  if (state.scoring.one_round) return "";
  if (state.seats[seat]?.won) return t("won the match");
  if (state.seats[seat]?.out) return t("drops out");
  return roundWinners(state, state.result).includes(seat) ? t("won the round") : "";
}

/** The arithmetic, for those who want it. */
export function Workings({ state }: { state: State }) {
  const lines = playersOf(state).filter(({ number }) => state.workings[number]);
  if (!lines.length) return null;
  return (
    <details class="workings">
      <summary>{t("How it adds up")}</summary>
      {state.rules.scoring === "single" && (
        <p class="about">{t("Cards left in hand cost points, so fewer is better.")}</p>
      )}
      {lines.map(({ number }) => (
        <p key={number}>
          <bdi>{nameIn(state, number)}</bdi> <span>{state.workings[number]}</span>
        </p>
      ))}
    </details>
  );
}
