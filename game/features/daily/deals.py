"""The daily deal: starting a try, who may see its cards, and how everyone did."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Any, Final

from django.db import IntegrityError, transaction
from django.db.models import Case, Exists, F, OuterRef, QuerySet, Subquery, When
from django.utils import timezone
from django.utils.crypto import salted_hmac
from msgspec.structs import replace

from accounts.models import User
from game.common.errors import RefusedError
from game.common.messages import msg
from game.computer import smart
from game.engine import match as matches
from game.engine import shuffle
from game.engine.actions import End
from game.engine.rules import Rules
from game.engine.view import view
from game.models import DailyTry, Outcome, Seat, Table
from game.services.create_table import create_table
from game.table.entries import Pace, SeatKind, Settings

# Smart has no luck of its own, so the same plays get the same replies for everyone.
SEATS: Final[tuple[SeatKind, ...]] = ("human", "smart")
SETTINGS: Final = Settings(Rules(first="host"), undo="turn", hints=False)
FEWEST_TURNS: Final = 8  # of both players together, with Smart in each seat
# From a day's start in UTC to its end in the last time zone.
_A_DAY_EVERYWHERE: Final = timedelta(hours=36)


def try_of(user_id: int | None, day: date) -> Table | None:
    return Table.objects.filter(daily_try__user=user_id or 0, daily_try__day=day).first()


def begin(user: User, address: str, day: date, pace: Pace) -> Table:
    """The user's table for that day, dealt. A second tap gets the same one."""
    if table := try_of(user.pk, day):
        return table
    secret, seats, settings = secret_for(day), [user.pk], replace(SETTINGS, pace=pace)
    try:
        with transaction.atomic():
            table = create_table(seats, address, SEATS, settings, "daily", secret=secret, daily=day)
            DailyTry.objects.create(user=user, day=day, table=table)
    except IntegrityError:
        return DailyTry.objects.get(user=user, day=day).table
    return table


def secret_for(day: date) -> str:
    """The day's first candidate whose round is long enough for skill to tell."""
    for number in count():
        secret = salted_hmac("daily deal", f"{day} {number}", algorithm="sha256").hexdigest()
        match, _ = matches.deal(
            SETTINGS.rules, shuffle.shuffled(secret, 1, ()), len(SEATS), first=0
        )
        turns = 0
        while not match.position.over and turns < FEWEST_TURNS:
            action = smart.choose(view(match, match.position.turn))
            match, turns = matches.act(match, action)[0], turns + (action == End())
        if not match.position.over:
            break
    return secret


def is_open_to(user_id: int | None, day: date) -> bool:
    """Whether the day's cards can no longer help the user."""
    if own := try_of(user_id, day):
        return own.finished_at is not None
    return timezone.now() >= _end_of(day)


def check_may_see(table_id: int, user_id: int | None, **signal: object) -> None:
    """For anything that shows a daily deal's table. Raises RefusedError."""
    day = Table.objects.values_list("daily", flat=True).get(pk=table_id)
    if day is None or is_open_to(user_id, day):
        return
    if not Seat.objects.filter(table=table_id, user=user_id or 0).exists():
        message = msg("These are the daily deal’s cards. Play it first, and then you can see them.")
        raise RefusedError("forbidden", message)


def results(day: date) -> QuerySet[Any]:
    """The players' seats, best first, for the tries that are over.

    `margin` is the computer's points less the player's, and None if they did not play to the end
    while the cards were still hidden.
    """
    computer = Seat.objects.filter(table=OuterRef("table"), number=1).values("score")
    played = Outcome.objects.filter(table=OuterRef("table"), ending="played")
    played_out = Exists(played.filter(settled_at__lt=_end_of(day)))
    return (
        Seat.objects.filter(table__daily_try__day=day, number=0, user__is_active=True)
        .exclude(table__finished_at=None)
        .annotate(margin=Case(When(played_out, then=Subquery(computer) - F("score"))))
        .order_by(F("margin").desc(nulls_last=True), "table__finished_at")
    )


def move_to_account(user: User, guest: User, **signal: object) -> None:
    """Where both tried one day's deal, the try that ended first is the one that counts."""
    for day in guest.daily_tries.filter(day__in=user.daily_tries.values("day")).values_list(
        "day", flat=True
    ):
        both = DailyTry.objects.filter(user__in=[user, guest], day=day)
        both.order_by(F("table__finished_at").asc(nulls_last=True), "pk")[1].delete()
    guest.daily_tries.update(user=user)


def _end_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC) + _A_DAY_EVERYWHERE
