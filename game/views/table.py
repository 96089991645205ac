"""A table's page, and finding one by its code. Looking at it never makes a user or takes a seat."""

from http import HTTPStatus

import msgspec
from django.db.models import Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.guests import face_to_offer, signed_in
from game.common import codes
from game.common.faces import FACE_TITLES, FACES
from game.common.translation import translate
from game.common.views import uncached_page
from game.engine import shuffle
from game.features.clubs import activity, lookup, membership
from game.features.notifications.views import push_state
from game.models import DailyTry, Seat, Table, Tournament, named_seats
from game.web.invites import invite
from game.web.table_lookup import find_table


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if path := lookup.path_in(typed):
        return redirect(path)
    found = find_table(request, typed)
    return redirect(found) if found else _wrong_code(request, typed)


@uncached_page
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    found = find_table(request, code)
    if found is None:
        return _wrong_code(request, code)
    # An old link leads on to the current game. A finished table adds ?stay to survive a reload.
    if "stay" not in request.GET:
        found = _where_the_link_leads(found, request.user.pk)
    if request.path != found.get_absolute_url():
        return redirect(found.get_absolute_url() + ("?stay" if "stay" in request.GET else ""))
    return render_table(request, found, f"/ws/tables/{found.code}")


def _where_the_link_leads(found: Table, user_id: int | None) -> Table:
    """To the group's current game, but first to the end of a slow one that the user has missed."""
    latest = found.latest_rematch()
    missed = Seat.objects.filter(user=user_id or 0, left=False, result_unseen=True)
    on_the_way = Table.objects.filter(Q(pk=found.pk) | Q(first=found.series, pk__gt=found.pk))
    slow = on_the_way.filter(pk__in=missed.values("table")).exclude(days=None)
    return (latest != found and slow.order_by("pk").first()) or latest


def render_table(request: HttpRequest, found: Table, socket: str) -> HttpResponse:
    # The group's first link is the one worth keeping, since it always leads to their current game.
    user, link = signed_in(request), invite(request, (found.first or found).get_absolute_url())
    prefetch_related_objects([found], "seats")
    own = [seat for seat in found.seats.all() if user and seat.user_id == user.pk]
    is_daily_try = found.daily and DailyTry.objects.filter(table=found).exists()
    context = {
        "table": found,
        "invite": link,
        "players": [name for name, _ in named_seats(found)],
        "page": {
            "socket": socket,
            "code": found.code,
            "firstCode": (found.first or found).code,
            "commitment": shuffle.commitment(found.secret),
            "invite": msgspec.to_builtins(link),
            "user": user and user.pk,
            "name": user.name if user else "",
            "face": face_to_offer(user),
            "faces": {face: translate(FACE_TITLES[face]) for face in FACES},
            "seenVersion": max((seat.seen_version for seat in own), default=0),
            "readLine": max((seat.read_line for seat in own), default=None),
            "push": push_state(request),
            **_surroundings(request, found),
            "dailyUrl": reverse("daily", args=[found.daily]) if is_daily_try else None,
        },
    }
    return render(request, "table.html", context)


def _surroundings(request: HttpRequest, found: Table) -> dict[str, object]:
    """A club's link lets anyone join it, and so is given only to its members."""
    is_member = found.club and membership.of(found.club, request.user.pk)
    tournament = is_member and Tournament.objects.filter(entrants__pairings__table=found).first()
    club = found.club and {
        "name": str(found.club),
        "url": found.club.get_absolute_url(),
        "invited": activity.still_to_come(found) if is_member else [],
    }
    return {
        "club": club if is_member else None,
        "tournament": tournament.code if tournament else None,
        "canBecomeClub": found.policy.can_become_a_club and not found.club,
    }


def _wrong_code(request: HttpRequest, typed: str) -> HttpResponse:
    context = {"typed": typed[:200], "well_formed": bool(codes.read_code(typed))}
    return render(request, "wrong_code.html", context, status=HTTPStatus.NOT_FOUND)
