import { cardAsIndefiniteObject, cardCount } from "../cards/names";
import { andList } from "../i18n/lists";
import { t, tn } from "../i18n/translate";
import { isShared, isYou, isYourTurn } from "../protocol/selectors";
import type { GameEvent, State } from "../protocol/types";
import { nameOf } from "./players";

/** Whose turn it is, for the banner. */
export function turnLabel(state: State): string {
  if (state.phase === "waiting") return t("Dealing…");
  if (state.turn === null) return state.phase === "finished" ? t("Game over") : t("Round over");
  const name = nameOf(state, state.turn);
  if (state.timed_out || state.seats[state.turn]?.stand_in) {
    return isYou(state, state.turn)
      ? t("Smart plays for you")
      : t("Smart plays for {name}", { name });
  }
  return isYourTurn(state) && !isShared(state) ? t("Your turn") : t("{name}’s turn", { name });
}

/** Tells a screen reader that the turn has come to this device. */
export const turnAnnouncement = (state: State) =>
  isShared(state) ? t("{name}’s turn.", { name: nameOf(state, state.turn) }) : t("Your turn.");

/** Why the viewer cannot play just now. */
export function whyNotYourTurn(state: State): string {
  if (state.you === null || state.seats[state.you]?.out) return t("You are watching this game.");
  if (state.turn === null) return t("This round is over.");
  if (state.seats[state.you]?.stand_in)
    return t("Smart is playing for you. Take your seat back first.");
  return state.turn === state.you
    ? t("Your time ran out.")
    : t("It’s {name}’s turn.", { name: nameOf(state, state.turn) });
}

/** Another player's turn, or as much of it as has happened, in one sentence. */
export function turnSummary(state: State, turn: GameEvent[]): string {
  const last = turn.at(-1);
  if (!last || !("seat" in last)) return "";
  const draw = turn.find((event) => event.type === "draw");
  const cards = turn.flatMap((event) => (event.type === "play" ? [event.card] : []));
  const moves = turn.filter((event) => event.type === "move").length;
  const tooManyToName = cards.length > (draw || moves ? 1 : 2);
  const values = {
    name: nameOf(state, last.seat),
    drawn: cardCount(draw?.count ?? 0),
    played: tooManyToName ? cardCount(cards.length) : andList(cards.map(cardAsIndefiniteObject)),
    piles: tn("a pile", "{count} piles", moves),
  };
  if (draw && cards.length) {
    return moves
      ? t("{name} had to draw {drawn}, played {played} and moved {piles}", values)
      : t("{name} had to draw {drawn} and played {played}", values);
  }
  if (draw) {
    return moves
      ? t("{name} had to draw {drawn} and moved {piles}", values)
      : t("{name} had to draw {drawn}", values);
  }
  if (cards.length) {
    return moves
      ? t("{name} played {played} and moved {piles}", values)
      : t("{name} played {played}", values);
  }
  if (moves) return t("{name} moved {piles}", values);
  return last.type === "end" && last.passed
    ? t("{name} passed", values)
    : t("{name} drew and played nothing", values);
}

/** Says so if Smart played the last turn of one of the viewer's seats. */
export function missedTurn(state: State): string {
  const own = state.yours.find(
    (seat) => state.seats[seat]?.missed_turns && !state.seats[seat].stand_in,
  );
  if (own === undefined) return "";
  return isYou(state, own)
    ? t("Your time ran out, so Smart took the turn")
    : t("{name}’s time ran out, so Smart took the turn", { name: nameOf(state, own) });
}
