"""A person's past games."""

from dataclasses import dataclass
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
from game.models import Outcome, RatedGame, Round, Seat, Table, named_seats
from game.services import small_tables
from game.services.small_tables import SmallTable

PAGE_SIZE: Final = 20
# A board is read from its game's log, so only the latest few games have one.
BOARDS_SHOWN: Final = 5


@dataclass(frozen=True)
class PastGame:
    table: Table
    small: SmallTable | None
    others: list[str]
    faces: list[str]
    outcome: str
    why_uncounted: str
    is_win: bool
    rated: RatedGame | None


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
    latest = [table for table in page if table.finished_at and page.number == 1][:BOARDS_SHOWN]
    boards = {each.id: each for each in small_tables.seen_by(user.pk, latest)}
    games = [_past_game(table, boards.get(table.pk), user, rated.get(table.pk)) for table in page]
    return render(request, "history.html", {"page": page, "games": games})


def _past_game(
    table: Table, small: SmallTable | None, user: User, rated: RatedGame | None
) -> PastGame:
    owned = (seat for seat in table.seats.all() if seat.user_id == user.pk)
    own = min(owned, key=lambda seat: (seat.left, seat.shares_device), default=None)
    others = {name: seat.shown_face for name, seat in named_seats(table) if seat != own}
    return PastGame(table, small, [*others], [*others.values()], *_result(table, user, own), rated)


def _result(table: Table, user: User, own: Seat | None) -> tuple[str, str, bool]:
    """Its label, why it is not in the user's record if it is not, and whether they won."""
    outcomes = (each for each in table.outcomes.all() if each.user_id == user.pk)
    if outcome := min(outcomes, key=lambda each: each.shares_device, default=None):
        return _label(outcome, table), _why_uncounted(outcome), outcome.won
    if table.status != Table.Status.FINISHED:
        return _("Not finished") if table.finished_at else _("In play"), "", False
    if table.policy.repeats_a_deal and any(seat.won for seat in table.seats.all()):
        why, won = _("the deal was tried again, with every hand known"), bool(own and own.won)
        return _("Won") if won else _("Lost"), why, won
    return _("Stopped"), _("the match was stopped early"), False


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
