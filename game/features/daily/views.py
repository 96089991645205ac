"""The daily deal's page: an invitation before a player's try, and everyone's results after it."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Final

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.guests import user_or_new_guest
from game.common import limits
from game.common.messages import Message, msg, plural_msg
from game.common.views import address_of, uncached_page
from game.features.daily import deals
from game.models import DailyTry, Round
from game.web.new_table import usual_pace

MOST_SHOWN: Final = 50
DAYS_AHEAD: Final = 2  # that a link from another time zone can be


@dataclass(frozen=True)
class Line:
    place: int | None
    name: str
    face: str
    is_own: bool
    result: Message
    replay_url: str


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    user = user_or_new_guest(request)
    table = deals.begin(user, address_of(request), timezone.localdate(), usual_pace(request))
    return redirect("daily") if table.finished_at else redirect(table)


@uncached_page
def page(request: HttpRequest, day: str = "") -> HttpResponse:
    limits.COSTLY_PAGES.spend(address_of(request))
    today, user_id = timezone.localdate(), request.user.pk
    try:
        shown = date.fromisoformat(day) if day else today
    except ValueError:
        raise Http404 from None
    if (shown - today).days > DAYS_AHEAD:
        raise Http404
    earlier = DailyTry.objects.filter(day__lt=shown).order_by("-day").values_list("day", flat=True)
    context = {
        "day": shown,
        "is_today": shown == today,
        "earlier_day": earlier.first(),
        "own_table": deals.try_of(user_id, shown),
        "players": deals.results(shown).count(),
    }
    if deals.is_open_to(user_id, shown):
        context["wins"] = deals.results(shown).filter(won=True).exclude(margin=None).count()
        context["lines"] = _lines(shown, user_id)
    return render(request, "daily.html", context)


def result_of(seat: Any) -> Message:
    """`seat` is from `deals.results`."""
    if seat.margin is None:
        return msg("Did not finish")
    if seat.margin > 0:
        return plural_msg("Won by {count} point", "Won by {count} points", seat.margin)
    if seat.margin < 0:
        return plural_msg("Lost by {count} point", "Lost by {count} points", -seat.margin)
    return msg("Tied")


def _lines(day: date, user_id: int | None) -> list[Line]:
    """The best results, and the player's own. Equal margins share a place."""
    results = deals.results(day)
    seats = list(results[:MOST_SHOWN])
    margins = [seat.margin for seat in seats]
    places = {seat.pk: 1 + margins.index(seat.margin) for seat in seats}
    for own in results.filter(user=user_id or 0).exclude(pk__in=places):
        seats.append(own)
        places[own.pk] = 1 + results.filter(margin__gt=own.margin or 0).count()
    played = Round.objects.filter(table__in=[seat.table_id for seat in seats]).exclude(
        finished_at=None
    )
    replays = {round.table_id: round.replay_url for round in played.select_related("table")}
    return [
        Line(
            None if seat.margin is None else places[seat.pk],
            seat.name,
            seat.face,
            seat.user_id == user_id,
            result_of(seat),
            replays.get(seat.table_id, ""),
        )
        for seat in seats
    ]
