/** Each event in a sentence, for the log of plays, replays and screen readers. */

import type { Card } from "../cards/cards";
import { cardAsObject } from "../cards/names";
import { andList } from "../i18n/lists";
import { t, tn, tp } from "../i18n/translate";
import { cardNaming, isYou } from "../protocol/selectors";
import type { GameEvent, State } from "../protocol/types";
import { pileAsDestination, pileAsOrigin } from "./piles";
import { nameOf } from "./players";
import { resultSentence } from "./results";

type SeatEvent = Extract<GameEvent, { seat: number }>;

/** One event, said to the player who did it, said about them, and listed under their name. */
interface Wordings {
  you: string;
  named: string;
  log: string;
}

/** A sentence that says who did what. */
export function eventSentence(state: State, event: GameEvent): string {
  if (event.type === "round_over") return resultSentence(state);
  if (event.type === "deal") {
    const values = { round: state.round, name: nameOf(state, event.first) };
    return isYou(state, event.first)
      ? t("Round {round} is dealt. You start.", values)
      : t("Round {round} is dealt. {name} starts.", values);
  }
  return wordings(state, event)[isYou(state, event.seat) ? "you" : "named"];
}

/** A line of the log, where a heading has already named the player. */
export const eventLogEntry = (state: State, event: GameEvent) =>
  "seat" in event ? wordings(state, event).log : eventSentence(state, event);

function wordings(state: State, event: SeatEvent): Wordings {
  const name = nameOf(state, event.seat);
  const theCard = (card: Card) => cardAsObject(card, cardNaming(state));
  switch (event.type) {
    case "play": {
      const values = { name, card: theCard(event.card), pile: pileAsDestination(event.to) };
      return {
        you: t("You played {card} on {pile}.", values),
        named: t("{name} played {card} on {pile}.", values),
        log: tp("log entry", "played {card} on {pile}.", values),
      };
    }
    case "move": {
      const card = theCard(event.cards[0] as Card);
      const values = {
        name,
        card,
        origin: pileAsOrigin(event.from),
        pile: pileAsDestination(event.to),
      };
      if (event.cards.length > 1) {
        return {
          you: t("You moved {card}’s pile from {origin} to {pile}.", values),
          named: t("{name} moved {card}’s pile from {origin} to {pile}.", values),
          log: tp("log entry", "moved {card}’s pile from {origin} to {pile}.", values),
        };
      }
      return {
        you: t("You moved {card} from {origin} to {pile}.", values),
        named: t("{name} moved {card} from {origin} to {pile}.", values),
        log: tp("log entry", "moved {card} from {origin} to {pile}.", values),
      };
    }
    case "king": {
      const values = { name, card: theCard(event.card) };
      return {
        you: t("You drew {card}, straight into a corner.", values),
        named: t("{name} drew {card}, straight into a corner.", values),
        log: tp("log entry", "drew {card}, straight into a corner.", values),
      };
    }
    case "draw":
      return event.cards.length
        ? visibleDraw(name, andList(event.cards.map(theCard)), event.forced)
        : hiddenDraw(name, event.count, event.forced);
    case "end":
      if (event.passed) {
        return {
          you: t("You passed."),
          named: t("{name} passed.", { name }),
          log: tp("log entry", "passed."),
        };
      }
      return {
        you: t("You ended the turn."),
        named: t("{name} ended the turn.", { name }),
        log: tp("log entry", "ended the turn."),
      };
    case "undo":
      return {
        you: t("You took a play back."),
        named: t("{name} took a play back.", { name }),
        log: tp("log entry", "took a play back."),
      };
  }
}

function visibleDraw(name: string, cards: string, forced: boolean): Wordings {
  if (forced) {
    return {
      you: t("You had no play and drew {cards}.", { cards }),
      named: t("{name} had no play and drew {cards}.", { name, cards }),
      log: tp("log entry", "had no play and drew {cards}.", { cards }),
    };
  }
  return {
    you: t("You drew {cards}.", { cards }),
    named: t("{name} drew {cards}.", { name, cards }),
    log: tp("log entry", "drew {cards}.", { cards }),
  };
}

function hiddenDraw(name: string, count: number, forced: boolean): Wordings {
  if (forced) {
    return {
      you: tn("You had no play and drew a card.", "You had no play and drew {count} cards.", count),
      named: tn(
        "{name} had no play and drew a card.",
        "{name} had no play and drew {count} cards.",
        count,
        { name },
      ),
      log: tn("had no play and drew a card.", "had no play and drew {count} cards.", count),
    };
  }
  return {
    you: tn("You drew a card.", "You drew {count} cards.", count),
    named: tn("{name} drew a card.", "{name} drew {count} cards.", count, { name }),
    log: tn("drew a card.", "drew {count} cards.", count),
  };
}
