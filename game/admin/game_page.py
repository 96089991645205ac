"""What the admin's page for a game tells. Each part takes its own permission."""

from typing import Any, Final

from django.db.models import F
from django.http import HttpRequest

from game.admin import round_pictures
from game.admin.wall import BoardFeed
from game.models import Table, named_seats
from game.services import small_tables
from game.web import admin_base

ROUNDS_ON_A_PAGE: Final = 20
KINDS: Final = {
    "own": "A private game",
    "club": "A club’s game",
    "listed": "A game from the lobby",
    "quick": "A game between strangers",
    "tournament": "A tournament’s game",
    "daily": "The daily deal",
    "retry": "A deal played again",
}


def may_see_play(request: HttpRequest) -> bool:
    return any(map(request.user.has_perm, BoardFeed.permissions))


def context(request: HttpRequest, table: Table) -> dict[str, Any]:
    told: dict[str, Any] = {"title": f"Game {table.code}", "table": table}
    if may_see_play(request):
        told |= BoardFeed.context(request, table) | _rounds(request, table)
        told |= {"seats": named_seats(table), "kind": KINDS[table.kind]}
        told["result"] = admin_base.result(table)
    if request.user.has_perm("game.view_table"):
        told |= _people(table)
    if request.user.has_perm("game.view_inspection"):
        told["inspections"] = table.inspections.order_by("-pk")
    return told


def _people(table: Table) -> dict[str, Any]:
    """Each outcome with a face, and the people who have no outcome yet."""
    seats = named_seats(table)
    outcomes = table.outcomes.select_related("user").order_by(F("place").asc(nulls_last=True), "pk")
    faces = {(seat.number, seat.user_id): seat.face for _, seat in seats}
    settled = {(each.seat, each.user_id) for each in outcomes}
    return {
        "outcomes": [
            (each, faces.get((each.seat, each.user_id)) or (each.user.face if each.user else ""))
            for each in outcomes
        ],
        "unsettled": [
            (name, seat)
            for name, seat in seats
            if seat.is_person and (seat.number, seat.user_id) not in settled
        ],
    }


def _rounds(request: HttpRequest, table: Table) -> dict[str, Any]:
    """The round that was asked for, or else the latest, and the scores of those around it."""
    last, asked = table.rounds.count(), request.GET.get("round", "")[:9]
    if not last:
        return {}
    number = min(max(1, int(asked)), last) if asked.isdecimal() else last
    earlier = (number - 1) // ROUNDS_ON_A_PAGE * ROUNDS_ON_A_PAGE
    later = earlier + ROUNDS_ON_A_PAGE + 1
    rounds = list(table.rounds.filter(number__gt=earlier, number__lt=later).order_by("number"))
    told: dict[str, Any] = {"rounds": rounds, "earlier": earlier, "later": later * (later <= last)}
    if small_tables.may_see_cards(table.identity, request.user.pk):
        told["picture"] = round_pictures.picture(table, rounds[number - earlier - 1])
    return told
