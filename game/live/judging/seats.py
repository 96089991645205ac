"""Who sits where, and who plays for whom."""

from typing import Final

from msgspec.structs import replace

from game.live import commands, entries
from game.live.commands import SeatCommand
from game.live.entries import Entry, SeatKind
from game.live.scene import Scene
from game.live.state import TableState
from game.refusals import RefusedError

MOST_STIRS: Final = 24


def judge(scene: Scene, command: SeatCommand) -> Entry | None:  # a case for each
    match command:
        case commands.SitCommand(nonce=nonce):
            return _sit(scene, nonce)
        case commands.StirCommand(nonce=nonce):
            return _stir(scene, nonce)
        case commands.ShareCommand():
            scene.own_seat()
            return entries.Sat(_free_seat(scene.state, "."), "")
        case commands.AssignCommand(seat=seat, kind=kind):
            return _assign(scene, seat, kind)
        case commands.SwapCommand(seat=seat, other=other):
            _check_may_arrange(scene, seat, other)
            return None if seat == other else entries.Swapped(seat, other)
        case commands.HostCommand(seat=seat):
            return _host(scene, seat)
        case commands.StandInCommand(seat=seat):
            return _stand_in(scene, seat)
        case commands.AdmitCommand(request=request):
            return _admit(scene, request)
        case commands.ReclaimCommand():
            return _reclaim(scene)
        case commands.LeaveCommand():
            return leave(scene)


def leave(scene: Scene) -> entries.Left:
    scene.own_seat()
    if scene.state.phase == "finished":
        raise RefusedError("illegal", "This match is over, so there is no seat to give up.")
    return entries.Left(scene.seats[0], scene.seats[1:])


def stand_in_for(scene: Scene, seat: int, by: int | None = None) -> entries.StoodIn | None:
    """Smart takes the seat, and any others that are played on the same device."""
    scene.check_exists(seat)
    scene.check_unfinished()
    if scene.state.match is None:
        raise RefusedError("illegal", "Before the deal, the host can remove someone instead.")
    together = scene.extras.seats_of(scene.extras.owners[seat]) or (seat,)
    seats = tuple(each for each in together if each in scene.state.people_in_control)
    return entries.StoodIn(seats, by) if seats else None


def _sit(scene: Scene, nonce: str) -> Entry | None:
    scene.check_named()
    if not scene.seats and scene.extras.lost_by(scene.user_id):
        return _reclaim(scene)
    if not scene.seats:
        return entries.Sat(_free_seat(scene.state, ", but you can watch."), nonce)
    lent = tuple(seat for seat in scene.seats if scene.state.seats[seat].has_stand_in)
    return entries.Returned(lent) if lent and scene.state.phase != "finished" else None


def _free_seat(state: TableState, consolation: str) -> int:
    if state.phase != "waiting":
        raise RefusedError("table_full", f"This game has begun{consolation}")
    free = [number for number, seat in enumerate(state.seats) if seat.is_free]
    if not free or len(state.players) >= state.settings.rules.most_players:
        raise RefusedError("table_full", f"Every seat is taken{consolation}")
    return free[0]


def _stir(scene: Scene, nonce: str) -> entries.Stirred | None:
    scene.own_seat()
    if scene.state.phase != "waiting" or not nonce or nonce in scene.state.stirred:
        return None
    if len(scene.state.stirred) >= MOST_STIRS:
        raise RefusedError("illegal", "This table has randomness enough.")
    return entries.Stirred(nonce)


def _check_may_arrange(scene: Scene, *seats: int) -> None:
    scene.check_host("change the seats")
    if scene.state.phase != "waiting":
        raise RefusedError("illegal", "Seats can only be changed before the deal.")
    scene.check_exists(*seats)


def _assign(scene: Scene, seat: int, kind: SeatKind) -> entries.Assigned:
    state = scene.state
    frees_own_extra_seat = kind == "human" and seat in scene.seats and len(scene.seats) > 1
    if not (frees_own_extra_seat and state.phase == "waiting"):
        _check_may_arrange(scene, seat)
    if seat == state.host:
        raise RefusedError("illegal", "Choose one of the other seats at this table.")
    if kind != "human" and state.seats[seat].taken:
        raise RefusedError("illegal", "Someone has just taken that seat.")
    if kind != "human" and state.seats[seat].is_free:
        _free_seat(state, ".")
    return entries.Assigned(seat, kind)


def _host(scene: Scene, seat: int) -> entries.Hosted | None:
    scene.own_seat()
    scene.check_unfinished()
    host = scene.state.host
    if host is not None and scene.is_present(host):
        scene.check_host("pass the role on while they are here")
    if seat not in scene.state.people_in_control:
        raise RefusedError("illegal", "Only a person who is playing can be the host.")
    return None if seat == host else entries.Hosted(seat)


def _stand_in(scene: Scene, seat: int) -> entries.StoodIn | None:
    entry = stand_in_for(scene, seat, by=scene.own_seat())
    if entry is None or seat in scene.seats or seat in scene.overdue:
        return entry
    if scene.is_present(seat):
        raise RefusedError("forbidden", "They are still here. Give them two minutes, or a nudge.")
    raise RefusedError("forbidden", "They have only just gone. Give them a minute to come back.")


def _admit(scene: Scene, request_id: int) -> entries.Admitted | entries.Promised:
    request = scene.request_to_answer(request_id)
    if scene.now < scene.may_admit_from(request):
        raise RefusedError("forbidden", "That seat is open on another device. Give it a moment.")
    seat = scene.wanted(request)
    replace(scene, user_id=request.user_id).check_may_ask(seat)
    # A device that has lost its cookie lost all its seats. Anyone else is moving off it alone.
    alone = scene.is_present(seat) or seat in scene.extras.sharers
    seats = (() if alone else scene.extras.seats_of(scene.extras.owners[seat])) or (seat,)
    # Only its owner's word can show a hand that was dealt to a person.
    holds_a_hand = scene.state.phase == "playing" and scene.state.seats[seat].taken
    if holds_a_hand and seat not in scene.seats:
        return entries.Promised(seats, by=scene.own_seat())
    return entries.Admitted(seats)


def _reclaim(scene: Scene) -> entries.Admitted | None:
    scene.check_named()
    scene.check_unfinished()
    if lost := scene.extras.lost_by(scene.user_id):
        return entries.Admitted(lost)
    scene.own_seat()
    return None
