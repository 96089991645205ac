"""Stores chat, nudges and requests for seats."""

from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from game.common import limits, news
from game.common.clock import Clock
from game.common.names import clean_chat, clean_name
from game.models import ChatLine, FormerOwner, OutboxMessage, Seat, SeatRequest, Table
from game.store import outbox
from game.store.outbox import Consumer
from game.store.seat_ownership import lock_user
from game.table import commands
from game.table.command_keys import command_key
from game.table.commands import ActivityCommand
from game.table.context import CommandContext
from game.table.decide import chat_and_requests as rules

# A finished table may stay open in a browser for a while.
STILL_OPEN: Final = timedelta(days=1)


def revise(tables: QuerySet[Table]) -> None:
    """Make every process that serves these tables read their names and activity again."""
    tables.update(revision=F("revision") + 1)


def revise_if_open(tables: QuerySet[Table]) -> None:
    """Only those that someone may still have open. The rest are read afresh when they are."""
    revise(tables.filter(Q(finished_at=None) | Q(finished_at__gt=timezone.now() - STILL_OPEN)))


@transaction.atomic
def record(table_id: int, context: CommandContext, command: ActivityCommand) -> None:
    """Raises RefusedError."""
    key = command_key(context.user_id, command.id)
    if ChatLine.objects.filter(table=table_id, command=key).exists():
        return
    rules.check(context, command)
    label = context.owners.names[context.seats[0]] if context.seats else ""
    name = label if isinstance(label, str) else ""  # "Player 2" is not a name, and is not stored
    line = ChatLine(table_id=table_id, user_id=context.user_id or 0, name=name, command=key)
    line.created_at = context.now
    match command:
        case commands.ChatCommand(text=text):
            line.text = clean_chat(text)
            speaker = lock_user(context.user_id)
            line.name = name if context.seats else speaker.name
            limits.CHAT.spend(str(speaker.id))
            line.save()
        case commands.NudgeCommand(seat=seat):
            line.nudged = seat
            limits.NUDGES.spend(f"{lock_user(context.user_id).id}:{table_id}")
            line.save()
            seats = {"seat": seat, "by": context.own_seat()}
            outbox.record_event(outbox.Event("nudged", table_id, context.state, context.now, seats))
        case commands.AskCommand(seat=seat, name=typed):
            asker = lock_user(context.user_id)
            name = asker.name if typed is None else clean_name(typed)
            _ask(table_id, asker.id, name, seat, key)
        case commands.WithdrawCommand():
            SeatRequest.objects.filter(seat__table=table_id, user=line.user_id).delete()
        case commands.DisclaimCommand():
            FormerOwner.objects.filter(seat__table=table_id, user=line.user_id).delete()
        case commands.DeclineCommand(request=request):
            SeatRequest.objects.filter(pk=request).update(declined=True)
    revise(Table.objects.filter(pk=table_id))
    news.announce(news.table(table_id))


def _ask(table_id: int, user_id: int, name: str, number: int, key: str) -> None:
    earlier = SeatRequest.objects.filter(seat__table=table_id, user=user_id)
    if earlier.filter(command=key).exists():
        return
    limits.SEAT_REQUESTS.spend(f"{user_id}:{table_id}")
    earlier.delete()
    seat = Seat.objects.get(table=table_id, number=number)
    SeatRequest.objects.create(seat=seat, user_id=user_id, name=name, command=key)


def drop_seat_requests(message: OutboxMessage, clock: Clock) -> None:
    """After the match. Nobody can answer them, and each would keep its guest from being tidied."""
    SeatRequest.objects.filter(seat__table=message.table_id).delete()


CONSUMERS: Final = {"drop_seat_requests": Consumer("match_ended", drop_seat_requests)}
