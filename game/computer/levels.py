"""The computer's levels of play."""

from random import Random
from typing import Final, Literal, TypeAlias

from game.common.messages import msg
from game.computer import easy, smart
from game.computer.expert import player as expert
from game.engine.actions import Action
from game.engine.view import View

Level: TypeAlias = Literal["easy", "smart", "expert"]

LEVEL_TITLES: Final = {"easy": msg("Easy"), "smart": msg("Smart"), "expert": msg("Expert")}


def choose(level: Level, view: View, seed: str) -> Action:
    """One of `view.legal`. The same view and seed always get the same answer, even after Undo."""
    if level == "smart":
        return smart.choose(view)
    if level == "expert":
        return expert.choose(view)
    situation = (view.round, view.seat, view.hand, view.piles, view.stock, view.passes)
    return easy.choose(view, Random(f"{seed}:{situation}"))
