import { cardName } from "../cards/names";
import { t, tp } from "../i18n/translate";
import { cardNaming, isYou, pileOf, SIDES } from "../protocol/selectors";
import type { PileName, State } from "../protocol/types";
import { nameOf } from "./players";

const pileTitle = (pile: PileName) =>
  ({
    N: tp("pile", "North"),
    E: tp("pile", "East"),
    S: tp("pile", "South"),
    W: tp("pile", "West"),
    NE: tp("pile", "Northeast corner"),
    SE: tp("pile", "Southeast corner"),
    SW: tp("pile", "Southwest corner"),
    NW: tp("pile", "Northwest corner"),
  })[pile];

/** A pile as the place that cards go to. */
export const pileAsDestination = (pile: PileName) =>
  ({
    N: tp("pile, destination", "North"),
    E: tp("pile, destination", "East"),
    S: tp("pile, destination", "South"),
    W: tp("pile, destination", "West"),
    NE: tp("pile, destination", "the Northeast corner"),
    SE: tp("pile, destination", "the Southeast corner"),
    SW: tp("pile, destination", "the Southwest corner"),
    NW: tp("pile, destination", "the Northwest corner"),
  })[pile];

/** A pile as the place that cards come from. Only side piles move. */
export function pileAsOrigin(pile: PileName): string {
  const sides: Partial<Record<PileName, string>> = {
    N: tp("pile, origin", "North"),
    E: tp("pile, origin", "East"),
    S: tp("pile, origin", "South"),
    W: tp("pile, origin", "West"),
  };
  return sides[pile] ?? pileTitle(pile);
}

/** Describes a pile to a screen reader. */
export function pileLabel(state: State, name: PileName): string {
  const pile = pileTitle(name);
  const collector = state.collected[name];
  if (collector !== undefined) {
    return isYou(state, collector)
      ? t("{pile}: collected by you", { pile })
      : t("{pile}: collected by {name}", { pile, name: nameOf(state, collector) });
  }
  const cards = pileOf(state, name);
  const [first, last] = [cards[0], cards.at(-1)];
  if (!first || !last) {
    return SIDES.includes(name)
      ? t("{pile}: empty, takes any card", { pile })
      : t("{pile}: empty, takes a king", { pile });
  }
  const bottom = cardName(first, cardNaming(state));
  if (first === last) return t("{pile}: {card}", { pile, card: bottom });
  return t("{pile}: {bottom} down to {top}", {
    pile,
    bottom,
    top: cardName(last, cardNaming(state)),
  });
}
