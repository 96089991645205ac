/** Sentences about how a round or a match ended. */

import { capitalize, isolate } from "../i18n/format";
import { commaList, joinSentences } from "../i18n/lists";
import { t, tn } from "../i18n/translate";
import { isYou, winnersOf } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { nameOf, namesOf } from "./players";
import { winGoesTo, winGoesToYou } from "./scores";

/** Who won, as a heading. */
export function resultHeadline(state: State): string {
  const winners = winnersOf(state);
  if (state.ended_early === "closed") return t("An admin closed this table");
  if (!state.winners && state.result && !winners.length)
    return t("Round {round} is blocked", { round: state.round });
  if (!winners.length)
    return state.ended_early === "stopped" ? t("No winner") : t("This game was not finished");
  if (winners.length > 1) {
    const names = namesOf(state, winners, "subject");
    return capitalize(
      state.winners
        ? t("{names} share the win", { names })
        : t("{names} share the round", { names }),
    );
  }
  if (state.winners && state.seats[winners[0] ?? -1]?.stand_in)
    return t("Smart wins for {name}", { name: nameOf(state, winners[0] ?? null) });
  const youWon = isYou(state, winners[0]);
  const values = { name: nameOf(state, winners[0] ?? null), round: state.round };
  if (state.scoring.one_round) return youWon ? t("You win!") : t("{name} wins", values);
  if (state.winners) return youWon ? t("You win the match!") : t("{name} wins the match", values);
  return youWon ? t("You win round {round}!", values) : t("{name} wins round {round}", values);
}

/** The headline with a full stop, unless it is one that ends in an exclamation mark. */
export function resultSentence(state: State): string {
  const winners = winnersOf(state);
  const headline = resultHeadline(state);
  const exclaims =
    state.ended_early !== "closed" &&
    winners.length === 1 &&
    isYou(state, winners[0]) &&
    !(state.winners && state.seats[winners[0] ?? -1]?.stand_in);
  return exclaims ? headline : t("{headline}.", { headline });
}

/** Each player's wins over all of the group's games. */
export function winsTally(state: State): string {
  const seated = state.seats.flatMap(({ name, wins }, number) =>
    name === null ? [] : [{ name: isYou(state, number) ? t("You") : isolate(name), wins }],
  );
  const gone = state.past_winners.map(({ name, wins }) => ({ name: isolate(name), wins }));
  const each = [...seated, ...gone]
    .sort((a, b) => b.wins - a.wins)
    .map(({ name, wins }) => `${name}\u00a0${wins}`);
  return tn("Wins after {count} game: {wins}", "Wins after {count} games: {wins}", state.games, {
    wins: commaList(each),
  });
}

/** What ended the round, and the match if that is over too. */
export function howItEnded(state: State): string {
  if (state.ended_early === "stopped" && state.run_by === "tournament")
    return t("The organizer ended the round. A game scores only if everyone has had a turn.");
  if (state.ended_early === "stopped") {
    return joinSentences(
      t("The host stopped the match early, so it counts in nobody’s record."),
      !state.result && state.results.length > 0 && t("The round in play was not scored."),
      !state.result && state.pot !== null && t("The chips in the pot go back to those who paid."),
    );
  }
  if (!state.result) return "";
  const isOut = state.phase === "scored" && !!state.seats[state.you ?? -1]?.out;
  return joinSentences(
    state.result.blocked ? blockedExplanation(state) : goingOut(state),
    isOut && t("You are out of the match."),
  );
}

function goingOut(state: State): string {
  const [seat = -1] = state.result?.winners ?? [];
  if (state.rules.scoring === "corners") return t("The most corners wins.");
  if (state.winners && !state.winners.includes(seat)) {
    return isYou(state, seat)
      ? t("You won the last round, but the totals decide.")
      : t("{name} won the last round, but the totals decide.", { name: nameOf(state, seat) });
  }
  return isYou(state, seat)
    ? t("You played your last card.")
    : t("{name} played their last card.", { name: nameOf(state, seat) });
}

/** How a round was decided when nobody could play. */
function blockedExplanation(state: State): string {
  if (state.rules.scoring === "corners")
    return t("Play was blocked, so the corners so far decide.");
  const { pot } = state;
  if (pot === null) return t("Play was blocked, so the lowest hand takes the round.");
  return joinSentences(
    t("Play was blocked, so nobody wins any chips or pays for their hand."),
    state.phase === "finished"
      ? t("The pot of {pot} is nobody’s.", { pot })
      : t("The pot of {pot} carries over.", { pot }),
  );
}

/** Who would win if the host stopped the match now. */
export function resultIfStopped(state: State): string {
  const { leaders, scoring } = state;
  if (!leaders.length) return t("No round has been finished, so nobody wins.");
  const score = state.seats[leaders[0] ?? -1]?.score ?? 0;
  return joinSentences(
    state.phase === "playing" && t("This round is not scored."),
    leaders.length === 1 && isYou(state, leaders[0])
      ? winGoesToYou(score, scoring.unit)
      : winGoesTo(namesOf(state, leaders, "object"), score, scoring.unit),
  );
}
