"""Who gets the link to a table's call, and who may set it."""

from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.table.context import CommandContext


def link_for(context: CommandContext) -> str:
    """A club's call is for its members, seated or watching. A table's own is for its players."""
    owners, user_id = context.owners, context.user_id
    if not context.state.policy.can_have_a_call:
        return ""
    if owners.club_call_link:
        return owners.club_call_link if user_id in owners.club_members else ""
    return owners.call_link if context.seats and user_id not in owners.barred else ""


def check_may_set(context: CommandContext) -> None:
    context.check_host(msg("Only the host can change the call."))
    require(context.state.policy.can_have_a_call, msg("This kind of game can’t have a call."))
    require(not context.owners.club_call_link, msg("This table uses its club’s call."))
    context.check_may_sit()
    context.check_unfinished()


def may_set(context: CommandContext) -> bool:
    try:
        check_may_set(context)
    except RefusedError:
        return False
    return True
