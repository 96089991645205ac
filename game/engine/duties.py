"""The house rules that keep a player from ending their turn. Each gives its reason, or None."""

from typing import Final

from game.engine import piles
from game.engine.cards import is_king
from game.engine.piles import CORNERS
from game.engine.position import Position
from game.engine.rules import Rules

STALLING_CIRCUITS: Final = 3


def why_turn_cannot_end(rules: Rules, position: Position) -> str | None:
    for duty in (_forced_draw, _must_play, _stalling):
        if reason := duty(rules, position):
            return reason
    return None


def _forced_draw(rules: Rules, position: Position) -> str | None:
    return "You must play the card you drew." if position.forced and not position.played else None


def _must_play(rules: Rules, position: Position) -> str | None:
    if rules.must_play == "cards" and piles.plays(rules, position.piles, position.hand):
        return "You must play every card you can."
    if rules.must_play == "kings" and any(map(is_king, position.hand)):
        has_room = not all(position.piles[corner] for corner in CORNERS)
        return "You must play your king." if has_room else None
    return None


def _stalling(rules: Rules, position: Position) -> str | None:
    if rules.block != "stuck" or position.passes < STALLING_CIRCUITS * len(position.holders):
        return None
    if not position.acted and piles.openings(rules, position.piles, position.hand):
        return "After three passes you must play or move."
    return None
