/** Sentences about how a round or a match ended. */

import { capitalize, isolate } from "../i18n/format";
import { commaList, joinSentences } from "../i18n/lists";
import { t, tn } from "../i18n/translate";
import { isYou } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { nameOf, namesOf } from "./players";
import { winGoesTo, winGoesToYou } from "./scores";

const winnersOf = (state: State) => state.winners ?? state.result?.winners ?? [];

/** Who won, as a heading. */
export function resultHeadline(state: State): string {
  const winners = winnersOf(state);
  if (state.ended_early === "closed") return t("An admin closed this table");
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

/** How a round was decided when nobody could play. */
export function blockedExplanation(state: State): string {
  if (state.rules.scoring === "corners")
    return t("Play was blocked, so the corners so far decide.");
  const outcome = t("Play was blocked, so the lowest hand takes the round.");
  const { pot } = state;
  if (!pot) return outcome;
  return joinSentences(
    outcome,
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
