"""Describes a play or a move in words, as an instruction with no full stop."""

from game.common.messages import Message, msg
from game.engine.actions import Move, Play
from game.engine.card_names import Role, card_phrase
from game.engine.cards import Card
from game.engine.piles import CORNERS, Piles
from game.engine.rules import Rules


def name_card(rules: Rules, card: Card, role: Role = "object") -> Message:
    """A card is called by its color, unless its suit matters at this table."""
    return card_phrase(card, role, by_suit=rules.suits_matter)


def describe_action(rules: Rules, table: Piles, action: Play | Move) -> Message:
    if isinstance(action, Move):
        card = table[action.source][0]
        words = _move(table, action)
    else:
        card = action.laid
        words = _play(table, action)
    values = {"card": name_card(rules, card)}
    if pile := table[action.to]:
        values["top"] = name_card(rules, pile[-1])
    return words.with_values(**values)


def _move(table: Piles, move: Move) -> Message:
    if len(table[move.source]) > 1:
        if table[move.to]:
            return msg("Move {card} and its pile onto {top}")
        return msg("Move {card} and its pile into a corner")
    return msg("Move {card} onto {top}") if table[move.to] else msg("Move {card} into a corner")


def _play(table: Piles, play: Play) -> Message:
    if table[play.to]:
        plain, joker = msg("Play {card} on {top}"), msg("Play the joker as {card} on {top}")
    elif play.to in CORNERS:
        plain, joker = msg("Play {card} in a corner"), msg("Play the joker as {card} in a corner")
    else:
        plain = msg("Play {card} on the empty side")
        joker = msg("Play the joker as {card} on the empty side")
    return joker if play.stands_for else plain
