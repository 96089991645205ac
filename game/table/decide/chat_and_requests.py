"""Checks the commands that do not enter the log: chat, nudges and requests for seats."""

from game.common.errors import require
from game.common.messages import msg
from game.table import commands
from game.table.commands import ActivityCommand
from game.table.context import REMOVED, CommandContext
from game.table.phrases import PHRASES


def check(context: CommandContext, command: ActivityCommand) -> None:
    """Raises RefusedError."""
    state = context.state
    match command:
        case commands.ChatCommand(text=text):
            _check_may_speak(context)
            may_say = text.strip() in PHRASES or not state.policy.among_strangers
            require(may_say, msg("Between strangers, only the ready-made phrases can be sent."))
            require(state.ended_early != "closed", msg("An admin has closed this table."))
        case commands.NudgeCommand(seat=seat):
            context.own_seat()
            is_awaited = seat in state.waiting_for and seat not in context.seats
            require(is_awaited, msg("The game is not waiting for them."), "illegal")
            refusal = msg("They have been nudged already. Give them a while.")
            require(seat not in context.just_nudged, refusal, "rate_limited")
        case commands.AskCommand(seat=seat):
            context.check_named()
            context.check_unfinished()
            context.check_exists(seat)
            context.check_may_ask(seat)
            is_free = state.seats[seat].is_free
            require(not is_free, msg("That seat is free, so there is no need to ask."), "illegal")
            _check_has_not_looked(context)
        case commands.DeclineCommand(request=request):
            context.request_to_answer(request)
        case commands.WithdrawCommand() | commands.DisclaimCommand():
            context.check_named()


def _check_may_speak(context: CommandContext) -> None:
    """A removed member can't, even from an old seat, since a rematch shows that game's chat."""
    policy, user_id = context.state.policy, context.user_id
    require(policy.among_strangers or user_id not in context.owners.barred, REMOVED)
    if context.seats or not (policy.members_can_chat and user_id in context.owners.club_members):
        context.own_seat()
    elif context.state.phase != "finished":
        _check_has_not_looked(context)


def _check_has_not_looked(context: CommandContext) -> None:
    has_looked = context.user_id in context.activity.inspectors
    require(not has_looked, msg("You have seen the hands at this table."))
