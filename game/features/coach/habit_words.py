"""What the coach says of each habit. `review/habits.py` sees to it that the example is true."""

from typing import Final, NamedTuple

from game.common.messages import Message, msg
from game.engine.card_names import Role, card_phrase
from game.engine.cards import Card, is_joker


class Words(NamedTuple):
    title: Message
    advice: Message
    example: Message
    role: Role = "object"  # of the example's `{card}`

    def example_with(self, card: Card) -> Message:
        name = msg("the joker") if is_joker(card) else card_phrase(card, self.role, by_suit=True)
        return self.example.with_values(card=name)


_KEPT: Final = msg("Here the coach would have kept {card}.")
WORDS: Final = {
    "missed_way_out": Words(
        msg("Missing a way out"),
        msg("Before you end a turn, look for a place for every card."),
        msg("Here you could have played your whole hand."),
    ),
    "empty_side": Words(
        msg("Leaving a side empty"),
        msg("If you don’t fill an empty side, the next player can."),
        msg("Here the coach would have started a side with {card}."),
    ),
    "unmoved_pile": Words(
        msg("Leaving a pile that could move"),
        msg("Moving a pile frees a side for one of your cards."),
        msg("Here you stopped while {card} could still move."),
        "subject",
    ),
    "early_joker": Words(
        msg("Playing jokers too soon"), msg("A joker in your hand can fill a gap later."), _KEPT
    ),
    "early_card": Words(
        msg("Playing cards too soon"),
        msg("A card that you play can give the others a place for theirs."),
        _KEPT,
    ),
    "early_king": Words(
        msg("Playing kings too soon"),
        msg("A king in a corner gives the others a new pile to build on."),
        _KEPT,
    ),
    "side_card": Words(
        msg("Choosing a card for an empty side"),
        msg("Look for a card that has nowhere else to go."),
        msg("Here you started a side with {card}. The coach would have chosen another card."),
    ),
    "held_card": Words(
        msg("Holding cards too long"),
        msg("Each card that you keep still needs a place before you can go out."),
        msg("Here the coach would have played {card}."),
    ),
}
