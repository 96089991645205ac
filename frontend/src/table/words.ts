import { type Card, colorName } from "../cards/cards";
import { type GameEvent, isYourTurn, type PileName, SIDES, type State } from "./types";

const PLACES: Record<PileName, string> = {
  N: "North",
  E: "East",
  S: "South",
  W: "West",
  NE: "Northeast corner",
  SE: "Southeast corner",
  SW: "Southwest corner",
  NW: "Northwest corner",
};

const list = new Intl.ListFormat("en-US");

export const count = (n: number, noun: string) => `${n} ${noun}${Math.abs(n) === 1 ? "" : "s"}`;

/** Isolated, so that a right-to-left name does not scramble the sentence around it. */
export function nameOf(state: State, seat: number | null): string {
  return `\u2068${state.seats[seat ?? -1]?.name ?? "the host"}\u2069`;
}

export const namesOf = (state: State, seats: number[]) =>
  list.format(seats.map((seat) => (seat === state.you ? "you" : nameOf(state, seat))));

export function pileLabel(name: PileName, cards: Card[]): string {
  const [bottom, top] = [cards[0], cards.at(-1)];
  if (!bottom || !top) return `${PLACES[name]}: empty, takes ${emptyTakes(name).toLowerCase()}`;
  const span = bottom === top ? "" : ` down to ${colorName(top)}`;
  return `${PLACES[name]}: ${colorName(bottom)}${span}`;
}

const emptyTakes = (name: PileName) => (SIDES.includes(name) ? "Any card" : "A king");

export function turnLabel(state: State): string {
  if (state.turn === null) return state.phase === "finished" ? "Game over" : "Round over";
  return isYourTurn(state) ? "Your turn" : `${nameOf(state, state.turn)}’s turn`;
}

export function notYourTurn(state: State): string {
  if (state.you === null) return "You are watching this game.";
  return state.turn === null ? "This round is over." : `It’s ${turnLabel(state)}.`;
}

/** What the latest of the other players did, or is doing, in one sentence. */
export function lastTurn(state: State, recent: GameEvent[]): string {
  const deeds = recent.filter((event) => ["play", "move", "end"].includes(event.type));
  const last = deeds.at(-1);
  if (!last || !("seat" in last)) return "";
  const began = deeds.slice(0, -1).findLastIndex((event) => event.type === "end") + 1;
  const turn = deeds.slice(began);
  const cards = turn.flatMap((event) => (event.type === "play" ? [event.card] : []));
  const moves = turn.filter((event) => event.type === "move").length;
  const named = list.format(cards.map((card) => `a ${colorName(card)}`));
  const parts = [
    cards.length ? `played ${cards.length > 2 ? count(cards.length, "card") : named}` : "",
    moves ? `moved ${moves === 1 ? "a pile" : count(moves, "pile")}` : "",
  ].filter(Boolean);
  const idle = last.type === "end" && last.passed ? "passed" : "drew and played nothing";
  return `${nameOf(state, last.seat)} ${parts.join(cards.length === 2 ? ", and " : " and ") || idle}`;
}

export function headline(state: State): string {
  const winners = state.winners ?? state.result?.winners ?? [];
  if (!winners.length) return "This game was not finished";
  const names = namesOf(state, winners).replace(/^you/, "You");
  const isOneRound = state.winners !== null && state.results.length === 1;
  if (winners.length > 1) return `${names} share the ${state.winners ? "win" : "round"}`;
  const prize = isOneRound ? "" : state.winners ? " the match" : ` round ${state.round}`;
  return winners[0] === state.you ? `You win${prize}!` : `${names} wins${prize}`;
}
