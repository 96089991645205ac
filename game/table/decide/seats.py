"""Decides the commands about seats: taking, arranging, lending and recovering them."""

from typing import Final

from msgspec.structs import replace

from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.table import commands, entries
from game.table.chat_and_requests import Request
from game.table.commands import SeatCommand
from game.table.context import CommandContext
from game.table.entries import Entry, Help, SeatKind
from game.table.state import TableState

MOST_STIRS: Final = 24


def decide(context: CommandContext, command: SeatCommand) -> Entry | None:  # a case for each
    match command:
        case commands.SitCommand(nonce=nonce):
            return _sit(context, nonce)
        case commands.StirCommand(nonce=nonce):
            return _stir(context, nonce)
        case commands.ShareCommand():
            context.own_seat()
            alone = msg("Between strangers, each player needs their own device.")
            require(not context.state.policy.among_strangers, alone)
            return _take_free_seat(context, "")
        case commands.AssignCommand(seat=seat, kind=kind):
            return _assign(context, seat, kind)
        case commands.HelpCommand(seat=seat):
            return _help(context, seat, command.help)
        case commands.SwapCommand(seat=seat, other=other):
            _check_may_arrange(context, seat, other)
            return None if seat == other else entries.Swapped(seat, other)
        case commands.HostCommand(seat=seat):
            return _host(context, seat)
        case commands.StandInCommand(seat=seat):
            return _stand_in(context, seat)
        case commands.AdmitCommand(request=request):
            return _admit(context, request)
        case commands.ReclaimCommand():
            return _reclaim(context)
        case commands.LeaveCommand():
            # Nobody else could ever take a seat at a closed table, so it must not be left empty.
            return (not context.state.policy.is_open and give_up(context)) or leave(context)


def leave(context: CommandContext) -> entries.Left:
    context.own_seat()
    if context.state.phase == "finished":
        raise RefusedError("illegal", msg("This match is over, so there is no seat to give up."))
    return entries.Left(context.seats[0], context.seats[1:])


def give_up(context: CommandContext) -> Entry | None:
    """Leave the table, if seated. A game that would rest with nobody in it ends instead."""
    state = context.state
    if not context.seats or state.phase == "finished":
        return None
    is_last = state.match and state.policy.rests and list(context.seats) == state.people
    return entries.Abandoned() if is_last else leave(context)


def leave_waiting_room(context: CommandContext) -> Entry | None:
    return give_up(context) if context.state.phase == "waiting" else None


def take_matched_seat(context: CommandContext) -> entries.Sat:
    """For the lobby, which seats people at a table that is not open to them."""
    context.check_may_sit()
    return entries.Sat(_free_seat(context.state), "")


def stand_in_for(
    context: CommandContext, seat: int, by: int | None = None
) -> entries.StoodIn | None:
    """Smart takes the seat, and any others that are played on the same device."""
    context.check_exists(seat)
    context.check_unfinished()
    if context.state.match is None:
        raise RefusedError("illegal", msg("Before the deal, the host can remove someone instead."))
    together = context.owners.on_the_device_of(seat)
    seats = tuple(each for each in together if each in context.state.people_in_control)
    return entries.StoodIn(seats, by) if seats else None


def host_who_is_here(context: CommandContext) -> entries.Hosted | None:
    """Passes the role on from a host who is away, unless the game is slow or over."""
    state = context.state
    here = list(filter(context.is_present, state.people_in_control))
    if state.settings.days or state.phase == "finished" or not here or state.host in (*here, None):
        return None
    return entries.Hosted(here[0])


def could_admit(context: CommandContext, request: Request) -> bool:
    """Once its owner has had their time to object."""
    try:
        _admit(replace(context, now=context.may_admit_from(request)), request.id)
    except RefusedError:
        return False
    return True


def _sit(context: CommandContext, nonce: str) -> Entry | None:
    context.check_named()
    if not context.seats and context.owners.lost_by(context.user_id):
        return _reclaim(context)
    if not context.seats:
        return _take_free_seat(context, nonce)
    lent = tuple(seat for seat in context.seats if context.state.seats[seat].has_stand_in)
    return entries.Returned(lent) if lent and context.state.phase != "finished" else None


def _take_free_seat(context: CommandContext, nonce: str) -> entries.Sat:
    seat = _free_seat(context.state, is_newcomer=not context.seats)
    context.check_open()
    context.check_may_sit()
    return entries.Sat(seat, nonce)


def _free_seat(state: TableState, is_newcomer: bool = False) -> int:
    free = [number for number, seat in enumerate(state.seats) if seat.is_free]
    if state.phase != "waiting":
        plain, kind = msg("This game has begun."), msg("This game has begun, but you can watch.")
    elif not free or len(state.players) >= state.settings.rules.most_players:
        plain, kind = msg("Every seat is taken."), msg("Every seat is taken, but you can watch.")
    else:
        return free[0]
    raise RefusedError("table_full", kind if is_newcomer else plain)


def _stir(context: CommandContext, nonce: str) -> entries.Stirred | None:
    context.own_seat()
    if context.state.phase != "waiting" or not nonce or nonce in context.state.stirred:
        return None
    if len(context.state.stirred) >= MOST_STIRS:
        raise RefusedError("illegal", msg("This table has randomness enough."))
    return entries.Stirred(nonce)


def _check_may_arrange(context: CommandContext, *seats: int) -> None:
    context.check_host(msg("Only the host can change the seats."))
    if context.state.phase != "waiting":
        raise RefusedError("illegal", msg("Seats can only be changed before the deal."))
    context.check_open()
    context.check_exists(*seats)


def _assign(context: CommandContext, seat: int, kind: SeatKind) -> entries.Assigned:
    state = context.state
    frees_own_extra_seat = kind == "human" and seat in context.seats and len(context.seats) > 1
    if not (frees_own_extra_seat and state.phase == "waiting"):
        _check_may_arrange(context, seat)
    require(seat != state.host, msg("Choose one of the other seats at this table."), "illegal")
    if kind != "human" and state.seats[seat].taken:
        raise RefusedError("illegal", msg("Someone has just taken that seat."))
    if kind != "human" and state.seats[seat].is_free:
        _free_seat(state)
    return entries.Assigned(seat, kind)


def _help(context: CommandContext, seat: int, given: Help | None) -> entries.Helped | None:
    state = context.state
    context.check_host(msg("Only the host can help a player."))
    require(state.policy.can_help, msg("In this kind of game, everyone plays on equal terms."))
    require(state.phase == "waiting", msg("Help can only be changed before the deal."), "illegal")
    require(seat in state.people, msg("Only a person at the table can be helped."), "illegal")
    return None if given == state.seats[seat].help else entries.Helped(seat, given)


def _host(context: CommandContext, seat: int) -> entries.Hosted | None:
    context.own_seat()
    context.check_unfinished()
    host = context.state.host
    require(context.state.policy.has_host, msg("This table has no host."))
    if context.state.settings.days and host is not None and host not in context.overdue:
        context.check_host(msg("In a game over days, only the host can pass the role on."))
    if host is not None and context.is_present(host):
        context.check_host(msg("Only the host can pass the role on while they are here."))
    if seat not in context.state.people_in_control:
        raise RefusedError("illegal", msg("Only a person who is playing can be the host."))
    if (
        not context.is_present(seat)
        and seat not in context.seats
        and not context.state.settings.days
    ):
        raise RefusedError("illegal", msg("They are away. Choose someone who is here."))
    return None if seat == host else entries.Hosted(seat)


def _stand_in(context: CommandContext, seat: int) -> entries.StoodIn | None:
    entry = stand_in_for(context, seat, by=context.own_seat())
    require(not context.state.is_ladder_game, msg("In a rated game, you play your own cards."))
    refusal = msg("In a game over days, Smart plays only a turn whose time has run out.")
    require(not context.state.settings.days, refusal)
    if entry is None or seat in context.seats or seat in context.overdue:
        return entry
    refusal = msg("They are still here. Give them two minutes, or a nudge.")
    require(not context.is_present(seat), refusal)
    raise RefusedError(
        "forbidden", msg("They have only just gone. Give them a minute to come back.")
    )


def _admit(context: CommandContext, request_id: int) -> entries.Admitted | entries.Promised:
    request = context.request_to_answer(request_id)
    refusal = msg("That seat is open on another device. Give it a moment.")
    require(context.now >= context.may_admit_from(request), refusal)
    seat = context.seat_asked_for(request)
    replace(context, user_id=request.user_id).check_may_ask(seat)
    if seat not in context.seats:
        context.check_may_vouch(seat)
    seats = context.seats_that_move(request)
    # Only its owner's word can show a hand that was dealt to a person.
    holds_a_hand = context.state.phase == "playing" and context.state.seats[seat].taken
    if holds_a_hand and seat not in context.seats:
        return entries.Promised(seats, by=context.own_seat())
    return entries.Admitted(seats, after_leaving=request.user_id in context.owners.leavers)


def _reclaim(context: CommandContext) -> entries.Admitted | None:
    context.check_named()
    context.check_unfinished()
    if lost := context.owners.lost_by(context.user_id):
        context.check_may_sit()
        return entries.Admitted(lost)
    context.own_seat()
    return None
