"""A person's past games."""

from dataclasses import dataclass, replace
from typing import Final

from django.core.paginator import Paginator
from django.db.models import (
    Exists,
    OuterRef,
    Prefetch,
    Q,
)
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.models import RatedGame, Round, Table, seat_names

PAGE_SIZE: Final = 20


@dataclass(frozen=True)
class PastGame:
    table: Table
    others: list[str]
    outcome: str
    why_uncounted: str = ""
    is_win: bool = False
    rated: RatedGame | None = None


@require_safe
@personal
def history(request: HttpRequest, user: User) -> HttpResponse:
    limits.COSTLY_PAGES.spend(request.META["REMOTE_ADDR"])
    played = Round.objects.exclude(finished_at=None)
    is_listed = Q(Exists(played.filter(table=OuterRef("pk"))))
    is_listed |= Q(status=Table.Status.FINISHED) | Q(pk__in=user.tables_left.values("pk"))
    is_listed |= Q(pk__in=user.rated_games.values("table"))
    tables = (
        Table.played_by(user)
        .filter(is_listed)
        .order_by("-pk")
        .prefetch_related("seats", Prefetch("rounds", played.order_by("number")))
    )
    page = Paginator(tables, PAGE_SIZE).get_page(request.GET.get("page"))
    rated = {game.table_id: game for game in user.rated_games.filter(table__in=list(page))}
    games = [
        replace(_past_game(table, user, table.pk in rated), rated=rated.get(table.pk))
        for table in page
    ]
    return render(request, "history.html", {"page": page, "games": games})


def _past_game(table: Table, user: User, is_rated: bool) -> PastGame:
    seats = table.seats.all()
    owned = (seat for seat in seats if seat.user_id == user.pk)
    own = min(owned, key=lambda seat: (seat.left, seat.shares_device), default=None)
    others = [name for name, seat in zip(seat_names(seats), seats, strict=True) if seat != own]
    why = table.get_uncounted_display()
    if own is None or own.left:
        return PastGame(table, others, _("Left"), why if table.uncounted == "retried" else "")
    if table.status == Table.Status.ABANDONED and is_rated:
        return PastGame(table, others, _("Gave up"))
    if table.status != Table.Status.FINISHED:
        return PastGame(
            table, others, _("Not finished") if table.finished_at else _("In play"), why
        )
    if own.absent:
        return PastGame(table, others, _("Away"), why or _("Smart finished it while you were away"))
    if table.uncounted == Table.Uncounted.STOPPED:
        return PastGame(table, others, _("Stopped"), why)
    if own.shares_device:
        why = why or _("%(name)s played it, on your device") % {"name": own.plain_name}
    return PastGame(table, others, _("Won") if own.won else _("Lost"), why, own.won)
