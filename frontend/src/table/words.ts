import { colorName, fullName } from "../cards/cards";
import {
  type GameEvent,
  isShared,
  isYou,
  isYourTurn,
  type PileName,
  pileOf,
  SIDES,
  type State,
} from "./types";

export const PLACES: Record<PileName, string> = {
  N: "North",
  E: "East",
  S: "South",
  W: "West",
  NE: "Northeast corner",
  SE: "Southeast corner",
  SW: "Southwest corner",
  NW: "Northwest corner",
};

/** "A, B and C". Intl.ListFormat takes a slow phone a tenth of a second to start. */
export const list = (items: string[]) =>
  [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");

/** With a real minus sign, which a hyphen is too short to pass for. */
export const number = (n: number) => String(n).replace("-", "−");
export const plural = (n: number, noun: string) => (Math.abs(n) === 1 ? noun : `${noun}s`);
export const count = (n: number, noun: string) => `${number(n)} ${plural(n, noun)}`;

/** Isolated, so that a right-to-left name does not scramble the sentence around it. */
const isolated = (name: string) => `\u2068${name}\u2069`;

export const nameOf = (state: State, seat: number | null) =>
  isolated(state.seats[seat ?? -1]?.name ?? "the host");

export const namesOf = (state: State, seats: number[]) =>
  list(seats.map((seat) => (isYou(state, seat) ? "you" : nameOf(state, seat))));

/** A card is called by its color, unless its suit matters at this table. */
export const cardNamer = (state: State) => (state.rules.corners === "suit" ? fullName : colorName);

export function pileLabel(state: State, name: PileName): string {
  const cards = pileOf(state, name);
  const collector = state.collected[name];
  if (collector !== undefined)
    return `${PLACES[name]}: collected by ${namesOf(state, [collector])}`;
  const cardName = cardNamer(state);
  const [bottom, top] = [cards[0], cards.at(-1)];
  if (!bottom || !top) return `${PLACES[name]}: empty, takes ${emptyTakes(name).toLowerCase()}`;
  const span = bottom === top ? "" : ` down to ${cardName(top)}`;
  return `${PLACES[name]}: ${cardName(bottom)}${span}`;
}

const emptyTakes = (name: PileName) => (SIDES.includes(name) ? "Any card" : "A king");

export function turnLabel(state: State): string {
  if (state.phase === "waiting") return "Dealing…";
  if (state.turn === null) return state.phase === "finished" ? "Game over" : "Round over";
  if (state.timed_out || state.seats[state.turn]?.stand_in) {
    return `Smart plays for ${namesOf(state, [state.turn])}`;
  }
  return isYourTurn(state) && !isShared(state)
    ? "Your turn"
    : `${nameOf(state, state.turn)}’s turn`;
}

export function notYourTurn(state: State): string {
  if (state.you === null || state.seats[state.you]?.out) return "You are watching this game.";
  if (state.turn === null) return "This round is over.";
  if (state.seats[state.you]?.stand_in)
    return "Smart is playing for you. Take your seat back first.";
  return state.turn === state.you
    ? "Your time ran out."
    : `It’s ${nameOf(state, state.turn)}’s turn.`;
}

/** One player's turn, or as much of it as has happened, in a sentence. */
export function tellTurn(state: State, turn: GameEvent[]): string {
  const last = turn.at(-1);
  if (!last || !("seat" in last)) return "";
  const forced = turn.find((event) => event.type === "draw");
  const cards = turn.flatMap((event) => (event.type === "play" ? [event.card] : []));
  const moves = turn.filter((event) => event.type === "move").length;
  const named = list(cards.map((card) => `a ${colorName(card)}`));
  const brief = cards.length > (forced || moves ? 1 : 2);
  const parts = [
    forced ? `had to draw ${count(forced.count, "card")}` : "",
    cards.length ? `played ${brief ? count(cards.length, "card") : named}` : "",
    moves ? `moved ${moves === 1 ? "a pile" : count(moves, "pile")}` : "",
  ].filter(Boolean);
  const idle = last.type === "end" && last.passed ? "passed" : "drew and played nothing";
  return `${nameOf(state, last.seat)} ${list(parts) || idle}`;
}

export function headline(state: State): string {
  const winners = state.winners ?? state.result?.winners ?? [];
  if (state.ended_early === "closed") return "An admin closed this table";
  if (!winners.length)
    return state.ended_early === "stopped" ? "No winner" : "This game was not finished";
  const names = namesOf(state, winners).replace(/^you/, "You");
  if (winners.length > 1) return `${names} share the ${state.winners ? "win" : "round"}`;
  const prize = state.scoring.one_round
    ? ""
    : state.winners
      ? " the match"
      : ` round ${state.round}`;
  return isYou(state, winners[0]) ? `You win${prize}!` : `${names} wins${prize}`;
}

/** The group's wins over all its games, once there is more than one. */
export function tally(state: State): string {
  const seated = state.seats.flatMap(({ name, wins }, number) =>
    name === null ? [] : [{ name: isYou(state, number) ? "You" : isolated(name), wins }],
  );
  const gone = state.past_winners.map(({ name, wins }) => ({ name: isolated(name), wins }));
  const each = [...seated, ...gone]
    .sort((a, b) => b.wins - a.wins)
    .map(({ name, wins }) => `${name}\u00a0${wins}`);
  return `Wins after ${count(state.games, "game")}: ${each.join(", ")}`;
}

export function blocked(state: State): string {
  if (state.rules.scoring === "corners") return "Play was blocked, so the corners so far decide.";
  const fate = state.phase === "finished" ? "is nobody’s" : "carries over";
  const pot = state.pot ? ` The pot of ${state.pot} ${fate}.` : "";
  return `Play was blocked, so the lowest hand takes the round.${pot}`;
}
