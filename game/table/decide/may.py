"""Lists the types of command that a viewer could send now, so that no client has to guess.

It tries each against the code that decides it, and so holds no rule of its own.
"""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Final, get_args

from game.common.errors import RefusedError
from game.table import commands
from game.table.commands import ActivityCommand, ChangeCommand
from game.table.context import CommandContext
from game.table.decide import chat_and_requests, decide

Trial = ChangeCommand | ActivityCommand

_FOR_ANYONE: Final[tuple[Trial, ...]] = (
    commands.ChatCommand(id="", text="Hello!"),
    commands.SitCommand(id=""),
    commands.ReclaimCommand(id=""),
    commands.DisclaimCommand(id=""),
    commands.WithdrawCommand(id=""),
)
_FOR_A_PLAYER: Final[tuple[Trial, ...]] = (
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
_TYPES: Final = {each: str(each.__struct_config__.tag) for each in get_args(Trial)}
CHANGED_BY_A_PLAY: Final = frozenset(["hint", "undo", "nudge"])
CHANGED_BY_PRESENCE: Final = frozenset(["host", "stand_in", "admit", "decline", "nudge"])
EVERY_TYPE: Final = frozenset(_TYPES.values())


def may(
    context: CommandContext, earlier: Collection[str] = (), changed: frozenset[str] = EVERY_TYPE
) -> tuple[str, ...]:
    """Other than plays. A type is listed if some command of that type would not be refused.

    Given an `earlier` answer, it tries again only the types that may have `changed`.
    """
    allowed = {"ping", *earlier} - changed
    for command in _trials(context) if context.user_id is not None else ():
        if (name := _TYPES[type(command)]) in changed and name not in allowed:
            try:
                if isinstance(command, ActivityCommand):
                    chat_and_requests.check(context, command)
                else:
                    decide(context, command)
            except RefusedError:
                continue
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
        yield from _about_a_seat(seat)
    for request in context.requests:
        yield commands.AdmitCommand(id="", request=request.id)
        yield commands.DeclineCommand(id="", request=request.id)


@cache
def _about_a_seat(seat: int) -> tuple[Trial, ...]:
    return (
        commands.AssignCommand(id="", seat=seat, kind="human"),
        commands.HelpCommand(id="", seat=seat),
        commands.SwapCommand(id="", seat=seat, other=0),
        commands.HostCommand(id="", seat=seat),
        commands.StandInCommand(id="", seat=seat),
        commands.NudgeCommand(id="", seat=seat),
    )
