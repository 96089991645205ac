/** Sentences about how a round or a match ended. */

import { capitalize, isolate } from "../i18n/format";
import { commaList, joinSentences } from "../i18n/lists";
import { t, tn } from "../i18n/translate";
import { hasWon, isYou, winnersOf } from "../protocol/selectors";
import type { State } from "../protocol/types";
import { nameOf, namesOf } from "./players";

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
  const headline = resultHeadline(state);
  const [winner, ...others] = winnersOf(state);
  const exclaims = !others.length && isYou(state, winner) && (hasWon(state) || !state.winners);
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
  if (state.ended_early) return joinSentences(howItEndedEarly(state), ownOutcome(state));
  if (!state.result) return "";
  const isOut = state.phase === "scored" && !!state.seats[state.you ?? -1]?.out;
  return joinSentences(
    state.result.blocked ? blockedExplanation(state) : goingOut(state),
    passedOverALeaver(state),
    isOut && t("You are out of the match."),
    ownOutcome(state),
  );
}

function howItEndedEarly(state: State): string {
  if (state.ended_early === "closed") return "";
  const remaining = state.seats.filter(({ left }) => !left);
  if (remaining.length === 1 && remaining[0]?.won) return t("The others have left the game.");
  if (state.run_by === "tournament")
    return joinSentences(
      t("The organizer ended the round. A game scores only if everyone has had a turn."),
      passedOverALeaver(state),
    );
  if (state.strangers) return t("Everyone has left the game.");
  if (state.ended_early !== "stopped" || state.your_outcome) return "";
  return joinSentences(
    state.outcomes.length
      ? t("The host stopped the match early, so it counts only for those who left.")
      : t("The host stopped the match early, so it counts in nobody’s record."),
    state.leaders.length > 0 &&
      t("In the lead: {names}.", { names: namesOf(state, state.leaders, "subject") }),
  );
}

function passedOverALeaver(state: State): string {
  const winners = winnersOf(state);
  const isPassedOver = winners.length && state.winners?.some((seat) => !winners.includes(seat));
  return isPassedOver ? t("A seat that was left can’t win, so the best of the others does.") : "";
}

/** What the game counts as for the viewer, where the headline does not say. */
function ownOutcome({ your_outcome: own }: State): string {
  if (!own) return "";
  if (own.ending === "excused") return t("It is not in your record.");
  if (!own.counts) return t("You never had a turn, so it is not in your record.");
  return own.ending === "left" ? t("It counts as a loss for you.") : "";
}

function goingOut(state: State): string {
  const [number = -1] = state.result?.winners ?? [];
  const [seat, you, name] = [state.seats[number], isYou(state, number), nameOf(state, number)];
  if (state.rules.scoring === "corners") return t("The most corners wins.");
  if (state.winners && !state.winners.includes(number) && !seat?.won) {
    return you
      ? t("You won the last round, but the totals decide.")
      : t("{name} won the last round, but the totals decide.", { name });
  }
  if (seat?.stand_in || seat?.missed_turns)
    return you
      ? t("Smart played your last card.")
      : t("Smart played {name}’s last card.", { name });
  return you ? t("You played your last card.") : t("{name} played their last card.", { name });
}

/** How a round was decided when nobody could play. */
function blockedExplanation(state: State): string {
  if (state.rules.scoring === "corners")
    return t("Play was blocked, so the corners so far decide.");
  const { pot } = state;
  if (pot === null) return t("Play was blocked, so the lowest hand takes the round.");
  return joinSentences(
    state.scoring.unit === "chip"
      ? t("Play was blocked, so nobody wins any chips or pays for their hand.")
      : t("Play was blocked, so nobody scores."),
    state.phase === "finished"
      ? t("The pot of {pot} is nobody’s.", { pot })
      : t("The pot of {pot} carries over.", { pot }),
  );
}
