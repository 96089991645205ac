"""The usual advice: move piles, play kings, build, then start the longest run on an empty side."""

from game.engine import piles
from game.engine.actions import Action, End, Move, Play
from game.engine.cards import Card, Cards, fits, is_king, rank
from game.engine.piles import CORNERS
from game.engine.view import View


def ranked(view: View) -> list[Action]:
    """The legal actions, best first."""
    return sorted(view.legal, key=lambda action: _priority(view, action), reverse=True)


def _priority(view: View, action: Action) -> tuple[int, ...]:
    match action:
        case Move():
            return (4, action.to in CORNERS)
        case Play(card, to) if piles.is_empty_side(view.piles, to):
            return (1, _run_length(card, view.hand), rank(card))
        case Play(card, to):
            return (3 if is_king(card) else 2, rank(card), to in CORNERS)
        case End():
            return (0,)


def _run_length(card: Card, hand: Cards) -> int:
    following = next((other for other in hand if fits(other, card)), None)
    return 1 + (_run_length(following, hand) if following else 0)
