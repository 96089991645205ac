"""Play from a position drawn as text. Actions are text too: "6H N", "X1=6H N", "S>NE", "end"."""

import pytest

from game.engine import match as matches
from game.engine import notation
from game.engine.actions import End, IllegalActionError, Move, Play
from game.engine.match import Match
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS


def at(text, totals=None, **rules):
    position, rules = notation.read(text), Rules(**rules)
    start = (SYSTEMS[rules.scoring].starting_total,) * len(position.hands)
    return Match(rules, position, starter=0, totals=totals or start)


def dealt(top, players=2, bottom="", **rules):
    """Deal a deck that begins with the cards `top` and ends with the cards `bottom`."""
    rules, top, bottom = Rules(**rules), top.split(), bottom.split()
    deck = (*top, *(card for card in rules.deck if card not in top + bottom), *bottom)
    return matches.deal(rules, deck, players, first=0)[0]


def action(text):
    if text == "end":
        return End()
    if ">" in text:
        return Move(*text.split(">"))
    laid, to = text.split()
    return Play(laid[:2], to, laid[3:] or None)


def play(match, *actions):
    for text in actions:
        match, _ = matches.act(match, action(text))
    return match


def drawn(match):
    return notation.write(match.position)


def refusal(match, text):
    with pytest.raises(IllegalActionError) as caught:
        play(match, text)
    return str(caught.value)
