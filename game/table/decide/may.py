"""Lists the types of command that a viewer could send now, so that no client has to guess.

It tries each against the code that decides it, and so holds no rule of its own.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from game.common.errors import RefusedError
from game.table import commands
from game.table.commands import ActivityCommand, ChangeCommand
from game.table.context import CommandContext
from game.table.decide import chat_and_requests, decide

Trial = ChangeCommand | ActivityCommand

_FOR_ANYONE: Final[tuple[Trial, ...]] = (
    commands.SitCommand(id=""),
    commands.ReclaimCommand(id=""),
    commands.DisclaimCommand(id=""),
    commands.WithdrawCommand(id=""),
)
_FOR_A_PLAYER: Final[tuple[Trial, ...]] = (
    commands.ChatCommand(id="", text="Hello!"),
    commands.HintCommand(id=""),
    commands.LeaveCommand(id=""),
    commands.NextCommand(id=""),
    commands.PaceCommand(id="", pace="normal"),
    commands.RematchCommand(id=""),
    commands.ShareCommand(id="", name=""),
    commands.StartCommand(id=""),
    commands.StirCommand(id="", nonce=""),
    commands.StopCommand(id=""),
)


def may(context: CommandContext) -> tuple[str, ...]:
    """Other than plays. A type is listed if some command of that type would not be refused."""
    allowed = {"ping"}
    for command in _trials(context) if context.user_id is not None else ():
        if (name := str(command.__struct_config__.tag)) not in allowed:
            with suppress(RefusedError):
                if isinstance(command, ActivityCommand):
                    chat_and_requests.check(context, command)
                else:
                    decide(context, command)
                allowed.add(name)
    return tuple(sorted(allowed))


def _trials(context: CommandContext) -> Iterator[Trial]:
    state = context.state
    yield from _FOR_ANYONE
    yield from (commands.AskCommand(id="", seat=seat) for seat in state.players)
    if not context.seats:
        return
    yield from _FOR_A_PLAYER
    yield commands.ConfigureCommand(id="", days=state.settings.days)
    yield commands.UndoCommand(id="", version=state.version)
    yield commands.ListCommand(id="", listed=not state.listed)
    for seat in range(len(state.seats)):
        yield commands.AssignCommand(id="", seat=seat, kind="human")
        yield commands.SwapCommand(id="", seat=seat, other=0)
        yield commands.HostCommand(id="", seat=seat)
        yield commands.StandInCommand(id="", seat=seat)
        yield commands.NudgeCommand(id="", seat=seat)
    for request in context.requests:
        yield commands.AdmitCommand(id="", request=request.id)
        yield commands.DeclineCommand(id="", request=request.id)
