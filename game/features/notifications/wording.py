"""What a notice says. It is built from names, results and times, and so can name no card."""

from datetime import datetime, timedelta
from typing import NamedTuple

from game.common.messages import Message, listed, msg, plural_msg
from game.models import Notice, Seat, seat_labels

Kind = Notice.Kind


class Wording(NamedTuple):
    title: Message
    body: Message


def wording(notice: Notice, user_id: int, now: datetime) -> Wording:
    table = notice.table
    if table is None:
        return Wording(msg("Game night starts within the hour"), _come_to(notice.subject))
    seats = list(table.seats.all())
    names = dict(zip((seat.number for seat in seats), seat_labels(seats), strict=True))
    others = [names[s.number] for s in seats if not s.is_free and not _is_own(s, user_id)]
    game = msg("Kings Corner with {names}.", names=listed(others))
    actor = msg("Someone") if notice.by_seat is None else names.get(notice.by_seat, msg("Someone"))
    if notice.kind == Kind.RESULT:
        return Wording(result_for(user_id, seats), game)
    if notice.kind == Kind.JOINED:
        return Wording(msg("{name} has joined", name=actor), msg("Deal when everyone is in."))
    if notice.kind == Kind.INVITED:
        return Wording(msg("{name} has started a game", name=actor), _come_to(table.club))
    if notice.kind == Kind.ASKED:
        return Wording(msg("{name} invites you to a game", name=actor), _come_to(table.club))
    if notice.kind == Kind.TAKEN_OVER:
        advice = msg("Your time ran out twice. Open the table to take your seat back.")
        body = msg("{first} {second}", first=game, second=advice)
        return Wording(msg("Smart is playing for you"), body)
    titles: dict[str, Message] = {
        Kind.TURN: msg("Your turn"),
        Kind.HURRY: msg("Your time is running out"),
        Kind.NUDGE: msg("{name} is waiting for you", name=actor),
        Kind.REMATCH: msg("{name} wants a rematch", name=actor),
        Kind.DEALT: msg("The game has begun"),
        Kind.SEATED: msg("Your table is ready"),
    }
    is_awaited = any(s.owner_id == user_id and s.number in table.waiting_for for s in seats)
    if table.days and table.deadline and is_awaited:
        game = msg("{game} {time_left}.", game=game, time_left=time_left(table.deadline - now))
    return Wording(titles[notice.kind], game)


def time_left(left: timedelta) -> Message:
    if left < timedelta(hours=1):
        return msg("Under an hour left")
    hours = round(left / timedelta(hours=1))
    if hours < 48:
        return plural_msg("{count} hour left", "{count} hours left", hours)
    return plural_msg("{count} day left", "{count} days left", hours // 24)


def result_for(user_id: int, seats: list[Seat]) -> Message:
    names = seat_labels(seats)
    winners = [seat for seat in seats if seat.won]
    if not winners:
        was_away = any(seat.owner_id == user_id and seat.kind != "human" for seat in seats)
        return msg("The game ended without you") if was_away else msg("The game was stopped")
    if len(winners) > 1:
        return msg("{names} share the win", names=listed([names[s.number] for s in winners]))
    (winner,) = winners
    if winner.is_person and winner.kind != "human" and not winner.left:
        return msg("Smart wins for {name}", name=names[winner.number])
    if _is_own(winner, user_id):
        return msg("You win!")
    return msg("{name} wins", name=names[winner.number])


def _come_to(club: object) -> Message:
    return msg("Come and take a seat in {club}.", club=str(club))


def _is_own(seat: Seat, user_id: int) -> bool:
    return seat.owner_id == user_id and not seat.shares_device
