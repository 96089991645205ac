"""Stores what goes on around a game: chat, nudges and requests for seats."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet

from accounts.names import clean_text
from game import limits
from game.live import commands
from game.live.commands import AsideCommand
from game.live.judging import asides as judging
from game.live.proposing import name_or_refusal
from game.live.scene import Scene
from game.live.seating import lock_user
from game.models import ChatLine, FormerOwner, Inspection, Seat, SeatRequest, Table
from game.models.asides import MAX_CHAT_LENGTH
from game.refusals import RefusedError


def revise(tables: QuerySet[Table]) -> None:
    """Make every process that serves these tables read their names and asides again."""
    tables.update(revision=F("revision") + 1)


@transaction.atomic
def record(table_id: int, scene: Scene, command: AsideCommand) -> None:
    """Raises RefusedError."""
    key = commands.key(scene.user_id, command.id)
    if ChatLine.objects.filter(table=table_id, command=key).exists():
        return
    name = scene.extras.names[scene.seats[0]] if scene.seats else ""
    line = ChatLine(table_id=table_id, user_id=scene.user_id or 0, name=name, command=key)
    match command:
        case commands.ChatCommand(text=text):
            judging.check_chat(scene)
            line.text = _clean_message(text)
            limits.CHAT.spend(str(lock_user(scene.user_id).id))
            line.save()
        case commands.NudgeCommand(seat=seat):
            judging.check_nudge(scene, seat)
            line.nudged = seat
            limits.NUDGES.spend(f"{lock_user(scene.user_id).id}:{table_id}")
            line.save()
        case commands.AskCommand(seat=seat, name=typed):
            judging.check_ask(scene, seat)
            asker = lock_user(scene.user_id)
            name = asker.name if typed is None else name_or_refusal(typed)
            _ask(table_id, asker.id, name, seat, key)
        case commands.DisclaimCommand():
            scene.check_named()
            FormerOwner.objects.filter(seat__table=table_id, user=line.user_id).delete()
        case commands.DeclineCommand(request=request):
            SeatRequest.objects.filter(pk=scene.request_to_answer(request).id).update(declined=True)
    revise(Table.objects.filter(pk=table_id))


def _clean_message(typed: str) -> str:
    try:
        return clean_text(typed, "A message", MAX_CHAT_LENGTH, if_blank="Type a message first.")
    except ValidationError as error:
        raise RefusedError("malformed", error.messages[0]) from error


def _ask(table_id: int, user_id: int, name: str, number: int, key: str) -> None:
    earlier = SeatRequest.objects.filter(seat__table=table_id, user=user_id)
    if earlier.filter(command=key).exists():
        return
    if Inspection.objects.filter(table=table_id, admin=user_id).exists():
        raise RefusedError("forbidden", "You have seen the hands at this table.")
    limits.SEAT_REQUESTS.spend(f"{user_id}:{table_id}")
    earlier.delete()
    seat = Seat.objects.get(table=table_id, number=number)
    SeatRequest.objects.create(seat=seat, user_id=user_id, name=name, command=key)
