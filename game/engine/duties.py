"""The house rules that keep a player from ending their turn. Each gives its reason, or None."""

from typing import Final

from game.common.messages import Message, msg
from game.engine import piles
from game.engine.cards import Cards, is_king
from game.engine.piles import CORNERS, SIDES, Piles
from game.engine.position import Position
from game.engine.rules import Rules

STALLING_CIRCUITS: Final = 3
FORCED_DRAW: Final = msg("You must play the card you drew.")


def why_turn_cannot_end(rules: Rules, position: Position) -> Message | None:
    return (
        _forced_draw(position)
        or must_play(rules, position.piles, position.hand)
        or _stalling(rules, position)
    )


def _forced_draw(position: Position) -> Message | None:
    return FORCED_DRAW if position.forced and not position.played else None


def must_play(rules: Rules, table: Piles, hand: Cards) -> Message | None:
    if rules.must_play == "cards" and piles.plays(rules, table, hand):
        return msg("You must play every card you can.")
    has_a_king = rules.must_play == "kings" and any(map(is_king, hand))
    if has_a_king and not all(table[corner] for corner in CORNERS):
        return msg("You must play your king.")
    if rules.must_fill and hand and not all(table[side] for side in SIDES):
        return msg("You must fill the empty side.")
    return None


def _stalling(rules: Rules, position: Position) -> Message | None:
    if rules.block != "stuck" or position.passes < STALLING_CIRCUITS * len(position.holders):
        return None
    if not position.acted and piles.openings(rules, position.piles, position.hand):
        return msg("After three passes you must play or move.")
    return None
