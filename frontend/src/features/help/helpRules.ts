import { t } from "../../i18n/translate";
import { handSize } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { nameOf } from "../../text/players";

/** What each helped player gets, and what that means for the game. Empty if nobody is helped. */
export function helpRules(state: State): string[] {
  const sentences = state.seats.flatMap(({ help }, seat) => {
    if (!help) return [];
    const values = { name: nameOf(state, seat), cards: handSize(state.rules, help.fewer_cards) };
    if (!help.fewer_cards) return t("{name} gets hints and undo.", values);
    return help.hints
      ? t("{name} gets hints and undo, and only {cards} cards.", values)
      : t("{name} gets undo, and only {cards} cards.", values);
  });
  return sentences.length ? [...sentences, t("A game with help is not rated.")] : [];
}
