"""Creating a table, listing one's own, and saying that one has looked at a table."""

from http import HTTPStatus
from typing import Annotated, Any, Final

from django.core.paginator import InvalidPage, Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from msgspec import Meta, Struct, field

from accounts.models import User
from game.common import codes
from game.common.errors import RefusedError
from game.common.messages import msg
from game.engine.choosing import read_rules
from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from game.models import Table
from game.services import own_tables, seen
from game.services.create_table import create_table
from game.table.commands import Clock, check_one_time_limit
from game.table.entries import Days, Pace, SeatKind, Settings, UndoMode
from game.web.api.endpoints import endpoint, read_body, with_user
from game.web.invites import invite

PAGE_SIZE: Final = 50


class NewTable(Struct, forbid_unknown_fields=True):
    seats: Annotated[list[SeatKind], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    rules: dict[str, Any] = field(default_factory=dict)
    pace: Pace = "normal"
    undo: UndoMode = "free"
    hints: bool | None = None
    clock: Clock | None = None
    days: Days | None = None

    def __post_init__(self) -> None:
        if self.seats[0] != "human":
            raise ValueError("The first of `seats` is yours, so it must be 'human'")
        check_one_time_limit(self.clock, self.days)


class Seen(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=0)] = 0
    line: Annotated[int, Meta(ge=0)] = 0


@endpoint("GET", "POST")
@with_user
def tables(request: HttpRequest, user: User) -> HttpResponse:
    return _create(request, user) if request.method == "POST" else _list(request, user)


@endpoint("POST")
@with_user
def mark_seen(request: HttpRequest, user: User, code: str) -> HttpResponse:
    """The answer is the same for any code, so that this is no way to guess one."""
    body = read_body(request, Seen)
    seen.mark(user, codes.read_code(code) or "", body.version, body.line)
    return JsonResponse({})


def _create(request: HttpRequest, user: User) -> HttpResponse:
    body = read_body(request, NewTable)
    rules = read_rules(body.rules, players=len(body.seats))
    chosen = Settings(rules, body.pace, body.undo, body.hints, body.clock, days=body.days)
    table = create_table(user.pk, request.META["REMOTE_ADDR"], body.seats, chosen)
    answer = {"code": table.code, "url": invite(request, table.get_absolute_url()).url}
    return JsonResponse(answer, status=HTTPStatus.CREATED)


def _list(request: HttpRequest, user: User) -> HttpResponse:
    if request.GET.get("only") == "waiting":
        found = own_tables.waiting_for(user)
    else:
        found = own_tables.with_turns(user).order_by("-pk")
    try:
        page = Paginator(found, PAGE_SIZE).page(request.GET.get("page", 1))
    except InvalidPage:
        raise RefusedError("not_found", msg("There is no such page of tables.")) from None
    query = request.GET.copy()
    query["page"] = str(page.number + 1)
    following = f"{request.path}?{query.urlencode()}" if page.has_next() else None
    return JsonResponse({"tables": list(map(_summary, page)), "next": following})


def _summary(table: Any) -> dict[str, object]:
    """`table` is from `own_tables.with_turns`."""
    phase = "finished" if table.finished_at else table.status
    if phase == Table.Status.PLAYING and table.turn is None:
        phase = "scored"
    return {
        "code": table.code,
        "phase": phase,
        "your_turn": table.your_turn,
        # As a state frame writes it.
        "deadline": table.deadline and table.deadline.isoformat().replace("+00:00", "Z"),
    }
