"""The computer's levels of play, from the weakest to the strongest."""

from collections.abc import Hashable
from functools import partial
from random import Random
from typing import Final, Literal, TypeAlias, get_args

from game.common.messages import Message, msg
from game.computer import easy, smart
from game.computer.expert import player as expert
from game.computer.expert import thinking
from game.computer.expert.guesses import Past
from game.computer.turns import follow
from game.engine.actions import Action
from game.engine.view import View

Level: TypeAlias = Literal["easy", "smart", "clever", "sharp", "wily", "expert"]
LEVELS: Final[tuple[Level, ...]] = get_args(Level)
# What to do in each `situation` that a turn will pass through.
Plan: TypeAlias = dict[Hashable, Action]

LEVEL_TITLES: Final[dict[str, Message]] = {
    "easy": msg("Easy"),
    "smart": msg("Smart"),
    "clever": msg("Clever"),
    "sharp": msg("Sharp"),
    "wily": msg("Wily"),
    "expert": msg("Expert"),
}
LEVEL_DESCRIPTIONS: Final[dict[str, Message]] = {
    "easy": msg("Easy overlooks plays, as a beginner does."),
    "smart": msg("Smart plays every card that it can."),
    "clever": msg("Clever takes care with its last few cards."),
    "sharp": msg("Sharp keeps back a card that would help you."),
    "wily": msg("Wily holds a handful back, and waits for its moment."),
    "expert": msg("Expert may pass for many turns, and then lay down its whole hand."),
}

# The middle levels think as Expert does with up to this many cards, and play as Smart with more.
# So they hold back no more than a person would. Rounds are shorter at a fuller table, where it is
# one card fewer for a third player and for a fourth.
MOST_HELD_BACK: Final[dict[Level, int]] = {"clever": 5, "sharp": 7, "wily": 10}


def choose(level: Level, view: View, seed: str = "") -> Action:
    """One of `view.legal`. The same view and seed always get the same answer, even after Undo.

    This is Expert's quick judgment. At a table it also thinks ahead: see `plan_by_thinking`.
    """
    if level == "easy":
        known = (view.round, view.seat, view.hand, view.piles, view.stock, view.passes)
        return easy.choose(view, Random(f"{seed}:{known}"))
    if level == "expert":
        return next(expert.turn(view))[1]
    crowd = min(len(view.hand_sizes), 4) - 2
    holds_back = len(view.hand) <= MOST_HELD_BACK.get(level, 0) - crowd
    return expert.by_judgment(view) if holds_back else smart.choose(view)


def plan(level: Level, view: View, seed: str = "") -> Plan:
    """The rest of the turn. Asking once, and not for each action, saves Expert solving it again."""
    turn = (
        expert.turn(view) if level == "expert" else follow(view, partial(choose, level, seed=seed))
    )
    return {situation(seen): action for seen, action in turn}


def thinks(level: Level, view: View) -> bool:
    """Whether `plan_by_thinking` is for this turn."""
    return level == "expert" and thinking.is_worthwhile(view)


def plan_by_thinking(view: View, past: Past, effort: float = 1) -> Plan:
    """The rest of a turn in which Expert `thinks`. The same past and effort get the same plan."""
    return {situation(seen): action for seen, action in thinking.turn(view, past, effort)}


def situation(view: View) -> Hashable:
    return (
        view.round,
        view.seat,
        view.hand,
        (*view.piles.values(),),
        view.stock,
        view.passes,
        view.acted,
    )


def searches(level: Level) -> bool:
    """Whether its choices take a search, and so are too slow for the server's event loop."""
    return level not in ("easy", "smart")


def neighbor(level: Level, steps: int) -> Level:
    """The level that many steps up the ladder, or its end."""
    return LEVELS[max(0, min(LEVELS.index(level) + steps, len(LEVELS) - 1))]


def line_up(level: Level, count: int, is_mixed: bool) -> list[Level]:
    """Opponents of one level, or if mixed, each a level below the one before."""
    return [neighbor(level, -place if is_mixed else 0) for place in range(count)]
