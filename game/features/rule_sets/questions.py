"""The questions of Find our rules. Each answer sets some options, on top of those before it."""

from typing import Final, NamedTuple

from game.common.messages import Message, msg
from game.engine.options import Value


class Answer(NamedTuple):
    words: Message
    # From left to right: cards, a number, or one of the shapes in `rule_sets/picture.html`.
    picture: tuple[str, ...]
    options: dict[str, Value]


class Question(NamedTuple):
    words: Message
    answers: tuple[Answer, ...]  # the standard game's first


_PLAYING: Final = "9D 8S"

QUESTIONS: Final = (
    Question(
        msg("When do you draw?"),
        (
            Answer(msg("At the end of my turn"), (_PLAYING, "then", "stock"), {}),
            Answer(msg("At the start of my turn"), ("stock", "then", _PLAYING), {"draw": "start"}),
            Answer(
                msg("At the end, and also until I can play if I start with nothing"),
                ("stock", "stock", "then", "8S"),
                {"draw_until_play": True},
            ),
        ),
    ),
    Question(
        msg("What happens to a king?"),
        (
            Answer(msg("I may keep it in my hand"), ("KH 7S 3D",), {}),
            Answer(
                msg("I must play it on my turn"), ("KH", "then", "corner"), {"must_play": "kings"}
            ),
            Answer(
                msg("I must play it, and one that I draw goes straight to a corner"),
                ("stock", "then", "KH", "corner"),
                {"must_play": "kings", "drawn_kings": "corner"},
            ),
        ),
    ),
    Question(
        msg("May you hold other cards back?"),
        (
            Answer(msg("Yes, I play only what I want to"), ("JC 8S 4H",), {}),
            Answer(
                msg("Yes, but I must fill an empty side"),
                ("4H", "then", "side"),
                {"must_fill": True},
            ),
            Answer(
                msg("No, I must play every card I can"),
                ("8S", "then", "9D"),
                {"must_play": "cards"},
            ),
        ),
    ),
    Question(
        msg("Which card goes on which?"),
        (
            Answer(msg("Red on black, and black on red"), ("KS QH", "9D 8S"), {}),
            Answer(
                msg("The same suit in the corners only"), ("KS QS", "9D 8S"), {"corners": "suit"}
            ),
            Answer(
                msg("The same suit on every pile"),
                ("KS QS", "9D 8D"),
                {"corners": "suit", "sides": "suit"},
            ),
        ),
    ),
    Question(
        msg("How do you keep score?"),
        (
            Answer(msg("We don’t: the first to go out wins"), ("trophy",), {}),
            Answer(
                msg("Whoever goes out scores a pot of chips, up to 100"),
                ("chips", "then", "100"),
                {"scoring": "pot"},
            ),
            Answer(
                msg("We each have chips, and pay the winner"),
                ("chips", "then", "chips"),
                {"scoring": "chips"},
            ),
            Answer(
                msg("Cards left count against us: a king 10, others 1"),
                ("KH 7S", "then", "11"),
                {"scoring": "penalty"},
            ),
            Answer(
                msg("Cards left count against us by their number, but an ace 25"),
                ("KH 7S", "then", "17"),
                {"scoring": "card_values"},
            ),
            Answer(
                msg("Too many points put a player out"),
                ("KH QS", "then", "12"),
                {"scoring": "elimination"},
            ),
            Answer(
                msg("Whoever finishes a corner collects it"),
                ("3H 2S AD",),
                {"scoring": "corners"},
            ),
        ),
    ),
)
