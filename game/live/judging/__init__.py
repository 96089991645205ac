"""Decides what a command adds to the log, or why it is refused. Pure."""

from game.live.commands import ChangeCommand, MatchCommand, SeatCommand
from game.live.entries import Entry
from game.live.judging import matches, plays, seats
from game.live.scene import Scene


def judge(scene: Scene, command: ChangeCommand) -> Entry | None:
    """The entry to append, or None if what is asked for is already so. Raises RefusedError."""
    if isinstance(command, SeatCommand):
        return seats.judge(scene, command)
    if isinstance(command, MatchCommand):
        return matches.judge(scene, command)
    return plays.judge(scene, command)
