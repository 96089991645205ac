"""Checks whether someone may chat, nudge, or ask for a seat. None of these enters the log."""

from game.common.errors import RefusedError
from game.common.messages import msg
from game.table.context import CommandContext
from game.table.phrases import PHRASES


def check_chat(context: CommandContext, text: str) -> None:
    context.own_seat()
    if text.strip() not in PHRASES:
        context.check_among_friends(
            msg("Between strangers, only the ready-made phrases can be sent.")
        )
    if context.state.ended_early == "closed":
        raise RefusedError("forbidden", msg("An admin has closed this table."))


def check_nudge(context: CommandContext, seat: int) -> None:
    context.own_seat()
    if seat not in context.state.waiting_for or seat in context.seats:
        raise RefusedError("illegal", msg("The game is not waiting for them."))


def check_ask(context: CommandContext, seat: int) -> None:
    context.check_named()
    context.check_unfinished()
    context.check_exists(seat)
    context.check_may_ask(seat)
    if context.state.seats[seat].is_free:
        raise RefusedError("illegal", msg("That seat is free, so there is no need to ask."))
