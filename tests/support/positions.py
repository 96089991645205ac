"""Play from a position drawn as text. Actions are text too: "6H N", "S>NE", "end"."""

import pytest

from game.engine import match as matches
from game.engine import notation
from game.engine.actions import End, IllegalActionError, Move, Play
from game.engine.match import Match
from game.engine.rules import Rules


def at(text, **rules):
    return Match(Rules(**rules), notation.read(text), starter=0)


def action(text):
    if text == "end":
        return End()
    return Move(*text.split(">")) if ">" in text else Play(*text.split())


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
