"""The home page, and the visitor's games on it."""

from dataclasses import dataclass
from typing import Any, Final

from django.core.paginator import Paginator
from django.db.models import Count, F, Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.guests import signed_in
from accounts.models import User
from game.common.messages import Message, msg
from game.common.views import uncached_page
from game.computer.levels import LEVEL_TITLES
from game.engine.choosing import STANDARD, rules_name
from game.engine.scoring import SYSTEMS
from game.features.clubs.views import news_for
from game.features.daily import deals, puzzle_streaks
from game.features.daily.views import result_of
from game.features.notifications.views import push_state
from game.features.notifications.wording import result_for, time_left
from game.features.ratings import ladder
from game.models import ChatLine, LogRow, Rating, SiteSettings, Table, named_seats, seat_labels
from game.services import own_tables
from game.web.forms import ComputerForm
from game.web.new_table import last_choices
from game.web.rule_links import read_form_values

GAMES_PER_PAGE: Final = 10
MOST_RESULTS_SHOWN: Final = 5


@dataclass(frozen=True)
class Game:
    table: Table
    others: list[str]
    faces: list[str]
    is_alone: bool
    status: Message
    time_left: Message | None
    unread: int


@uncached_page
def home(request: HttpRequest) -> HttpResponse:
    last = last_choices(request, ComputerForm)
    rules = read_form_values(last)
    context: dict[str, Any] = {
        "opponents": int(last["opponents"]),
        "level": LEVEL_TITLES[last["level"]],
        "rules_name": rules_name(rules),
        "scoring": "" if rules.scoring == STANDARD.scoring else SYSTEMS[rules.scoring].title,
        "is_mixed": last["mix"] == "mixed" and last["opponents"] != "1",
        "has_lobby": SiteSettings.current().lobby,
        "push": push_state(request),
    }
    context |= _games(request) | _progress(request)
    standing = context.get("standing")
    context["rated_level"] = (standing.suggested or standing.level) if standing else last["level"]
    return render(request, "home.html", context | {"level_titles": LEVEL_TITLES})


@uncached_page
def games(request: HttpRequest) -> HttpResponse:
    """The parts of the home page that it fetches again, to stay current."""
    return render(request, "home_games.html", _games(request))


def _progress(request: HttpRequest) -> dict[str, Any]:
    user, today = signed_in(request), timezone.localdate()
    if user is None:
        return {}
    result = deals.results(today).filter(user=user).first()
    return {
        "has_played": user.seats.exists(),
        "rating": Rating.objects.filter(user=user).first(),
        "standing": ladder.standing(user),
        "daily_has_begun": deals.try_of(user.pk, today) is not None,
        "daily_result": result and result_of(result),
        "puzzle_is_solved": user.puzzle_attempts.filter(day=today).exclude(solved_on=None).exists(),
        "puzzle_streak": puzzle_streaks.streak(user, today),
    }


def _games(request: HttpRequest) -> dict[str, Any]:
    user = signed_in(request)
    if user is None:
        return {}
    last_played = {"last_played": LogRow.latest("created_at", "pk")}
    turns = list(own_tables.waiting_for(user).annotate(**last_played)[:GAMES_PER_PAGE])
    results = list(own_tables.with_unseen_result(user)[:MOST_RESULTS_SHOWN])
    rest = (
        own_tables.with_turns(user, or_lost=True)
        .filter(finished_at=None)
        .exclude(pk__in=[table.pk for table in turns])
        .annotate(**last_played)
        .order_by("-your_turn", "-last_played")
    )
    page = Paginator(rest, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    groups = {"turns": turns, "results": results, "games": list(page)}
    shown = [table for group in groups.values() for table in group]
    prefetch_related_objects(shown, "seats")
    unread = _unread_lines(shown, user)
    described = {
        name: [_describe(table, user, unread.get(table.pk, 0)) for table in group]
        for name, group in groups.items()
    }
    return {"page": page, "clubs": news_for(user), **described}


def _unread_lines(tables: list[Table], user: User) -> dict[int, int]:
    is_unread = Q(table__seats__user=user, pk__gt=F("table__seats__read_line"))
    lines = ChatLine.objects.filter(is_unread, table__in=tables, nudged=None).exclude(user=user)
    return dict(lines.values_list("table").annotate(Count("pk", distinct=True)))


def _describe(table: Any, user: User, unread: int) -> Game:
    seats = table.seats.all()
    others = {
        name: seat.shown_face
        for name, seat in named_seats(table)
        if seat.owner_id != user.pk or seat.shares_device
    }
    is_alone = table.policy.rests and all(seat.owner_id in (None, user.pk) for seat in seats)
    left = time_left(table.deadline - timezone.now()) if table.days and table.deadline else None
    return Game(
        table, list(others), list(others.values()), is_alone, _status(table, user), left, unread
    )


def _status(table: Any, user: User) -> Message:
    seats = list(table.seats.all())
    if table.finished_at:
        return result_for(user.pk, seats)
    if all(seat.owner_id != user.pk for seat in seats):
        return msg("Another device has your seat")
    if not table.is_dealt:
        return msg("Not dealt")
    if table.your_turn:
        return msg("Your turn")
    if any(seat.owner_id == user.pk and seat.kind != "human" for seat in seats):
        return msg("Smart plays for you")
    if table.turn in table.waiting_for:
        return msg("{name}’s turn", name=seat_labels(seats)[table.turn])
    return msg("In play")
