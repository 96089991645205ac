"""What the admin shows of a person."""

from typing import Any, Final

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils import timezone

from accounts import devices
from accounts.models import VISITS_NOTED_EVERY, User
from game.models import Table, named_seats
from game.services import presence
from game.web.i18n import recent_time

GAMES_ON_A_PAGE: Final = 10


def role(person: User) -> str:
    if person.is_being_deleted:
        return "Being deleted"
    if not person.is_active:
        return "Banned"
    if person.is_staff:
        return "Admin" if person.is_superuser else "Helper"
    if person.is_bot:
        return "Bot"
    return "Guest" if person.is_guest else "Account"


def last_here(person: User) -> str:
    if timezone.now() - person.last_seen < VISITS_NOTED_EVERY:
        return "under an hour ago"
    return recent_time(timezone.localtime(person.last_seen))


def context(request: HttpRequest, person: User) -> dict[str, Any]:
    """Games and clubs are only for someone who may see those anyway."""
    shown: dict[str, Any] = {
        "role": role(person),
        "is_here": person.pk in presence.online(),
        "last_here": last_here(person),
        "devices": devices.listed(person),
    }
    if request.user.has_perm("game.view_table"):
        tables = Table.played_by(person).order_by("-pk").prefetch_related("seats", "outcomes")
        page = Paginator(tables, GAMES_ON_A_PAGE).get_page(request.GET.get("games"))
        shown |= {"page": page, "games": [_game(table, person) for table in page]}
    if request.user.has_perm("game.view_club"):
        shown["memberships"] = person.memberships.filter(removed=False).select_related("club")
    return shown


def _game(table: Table, person: User) -> dict[str, Any]:
    others = [
        (name, seat)
        for name, seat in named_seats(table)
        if seat.user_id != person.pk or seat.shares_device
    ]
    own = [each for each in table.outcomes.all() if each.user_id == person.pk]
    outcome = next((each for each in reversed(own) if not each.shares_device), None)
    if outcome and outcome.won:
        result = "Won"
    elif outcome and outcome.ending == "left":
        result = "Left"
    else:
        result = table.get_status_display()
    return {
        "table": table,
        "names": [name for name, _ in others],
        "faces": [seat.shown_face for _, seat in others],
        "result": result,
    }
