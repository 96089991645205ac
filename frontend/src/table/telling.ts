/** Each event in a sentence, for the log of plays and for screen readers. */

import type { Card } from "../cards/cards";
import { type GameEvent, isYou, type PileName, SIDES, type State } from "./types";
import { cardNamer, count, headline, list, nameOf, PLACES } from "./words";

const place = (name: PileName) => (SIDES.includes(name) ? PLACES[name] : `the ${PLACES[name]}`);

/** Who did it, and the rest of the sentence. */
export function tell(state: State, event: GameEvent): [who: string, what: string] {
  const name = cardNamer(state);
  const who = (seat: number) => (isYou(state, seat) ? "You" : nameOf(state, seat));
  switch (event.type) {
    case "deal":
      return [
        "",
        `Round ${state.round} is dealt. ${who(event.first)} ${isYou(state, event.first) ? "start" : "starts"}.`,
      ];
    case "play":
      return [who(event.seat), `played the ${name(event.card)} on ${place(event.to)}.`];
    case "move": {
      const pile = `the ${name(event.cards[0] as Card)}${event.cards.length > 1 ? "’s pile" : ""}`;
      return [who(event.seat), `moved ${pile} from ${PLACES[event.from]} to ${place(event.to)}.`];
    }
    case "draw": {
      const known = list(event.cards.map((card) => `the ${name(card)}`));
      const cards = known || (event.count === 1 ? "a card" : count(event.count, "card"));
      return [who(event.seat), `${event.forced ? "had no play and " : ""}drew ${cards}.`];
    }
    case "end":
      return [who(event.seat), event.passed ? "passed." : "ended the turn."];
    case "undo":
      return [who(event.seat), "took a play back."];
    case "round_over":
      return ["", headline(state).replace(/!?$/, (mark) => mark || ".")];
  }
}
