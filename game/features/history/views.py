"""A person's past games."""

from dataclasses import dataclass, replace
from typing import Final

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.views import address_of
from game.models import Outcome, RatedGame, Round, Table, named_seats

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
    limits.COSTLY_PAGES.spend(address_of(request))
    played = Round.objects.exclude(finished_at=None)
    is_listed = Q(Exists(played.filter(table=OuterRef("pk"))))
    is_listed |= Q(status=Table.Status.FINISHED) | Q(pk__in=user.outcomes.values("table"))
    is_listed |= Q(pk__in=user.rated_games.values("table"))
    tables = (
        Table.played_by(user)
        .filter(is_listed)
        .order_by("-pk")
        .prefetch_related("seats", "outcomes", Prefetch("rounds", played.order_by("number")))
    )
    page = Paginator(tables, PAGE_SIZE).get_page(request.GET.get("page"))
    rated = {game.table_id: game for game in user.rated_games.filter(table__in=list(page))}
    games = [replace(_past_game(table, user), rated=rated.get(table.pk)) for table in page]
    return render(request, "history.html", {"page": page, "games": games})


def _past_game(table: Table, user: User) -> PastGame:
    seats = table.seats.all()
    owned = (seat for seat in seats if seat.user_id == user.pk)
    own = min(owned, key=lambda seat: (seat.left, seat.shares_device), default=None)
    others = [name for name, seat in named_seats(table) if seat != own]
    outcomes = (each for each in table.outcomes.all() if each.user_id == user.pk)
    if outcome := min(outcomes, key=lambda each: each.shares_device, default=None):
        return PastGame(table, others, _label(outcome, table), _why_uncounted(outcome), outcome.won)
    if table.status != Table.Status.FINISHED:
        return PastGame(table, others, _("Not finished") if table.finished_at else _("In play"))
    if table.policy.repeats_a_deal:
        why, won = _("the deal was tried again, with every hand known"), bool(own and own.won)
        return PastGame(table, others, _("Won") if won else _("Lost"), why, won)
    return PastGame(table, others, _("Stopped"), _("the match was stopped early"))


def _label(outcome: Outcome, table: Table) -> str:
    if outcome.ending == "left":
        return _("Left") if sum(seat.is_person for seat in table.seats.all()) > 1 else _("Gave up")
    return _("Away") if outcome.ending == "excused" else _("Won") if outcome.won else _("Lost")


def _why_uncounted(outcome: Outcome) -> str:
    if outcome.ending == "excused":
        return _("Smart finished it while you were away")
    if outcome.shares_device:
        return _("%(name)s played it, on your device") % {"name": outcome.name or _("Someone")}
    return "" if outcome.counts else _("you never had a turn")
