"""Decides what a command adds to the log, or why it is refused. Pure."""

from game.table.commands import ChangeCommand, MatchCommand, SeatCommand
from game.table.context import CommandContext
from game.table.decide import matches, plays, seats
from game.table.entries import Entry


def decide(context: CommandContext, command: ChangeCommand) -> Entry | None:
    """The entry to append, or None if what is asked for is already so. Raises RefusedError."""
    if isinstance(command, SeatCommand):
        return seats.decide(context, command)
    if isinstance(command, MatchCommand):
        return matches.decide(context, command)
    return plays.decide(context, command)
