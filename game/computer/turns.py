"""Follows a way of choosing through the rest of a turn, on one seat's view."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec.structs import replace

from game.engine import duties, piles
from game.engine.actions import Action, End, Move, Play
from game.engine.view import View

# Each action, with the view in which it is made.
Turn: TypeAlias = Iterator[tuple[View, Action]]


def follow(view: View, choose: Callable[[View], Action]) -> Turn:
    """Up to the end of the turn or of the hand, after which a card may be drawn."""
    while view.hand:
        yield view, (action := choose(view))
        if isinstance(action, End):
            return
        view = view_after(view, action)


def view_after(view: View, action: Play | Move) -> View:
    table, hand = piles.after(view.piles, view.hand, action)
    # A card that was drawn for want of a play must be played, and moving a pile is not enough.
    was_forced = view.cannot_end == duties.FORCED_DRAW and isinstance(action, Move)
    cannot_end = view.cannot_end if was_forced else duties.must_play(view.rules, table, hand)
    return replace(
        view,
        piles=table,
        hand=hand,
        hand_sizes=tuple(len(hand) if s == view.seat else n for s, n in enumerate(view.hand_sizes)),
        legal=(*piles.openings(view.rules, table, hand), *([] if cannot_end else [End()])),
        cannot_end=cannot_end,
        played=view.played or isinstance(action, Play),
        acted=True,
    )
