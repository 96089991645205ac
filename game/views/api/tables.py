"""Creating a table, fetching one's own, and saying that one has looked at a table."""

from typing import Annotated, Any, Final, TypeAlias

from django.core.paginator import InvalidPage, Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from msgspec import Meta, Struct, to_builtins

from accounts.models import User
from game.common import codes
from game.common.errors import RefusedError
from game.common.messages import msg
from game.common.views import address_of
from game.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from game.features.history import export
from game.models import Table
from game.protocol.state_frames import public_history
from game.services import own_tables, seen
from game.services.create_table import create_table
from game.store import checkpoints
from game.table.commands import TableChoices
from game.table.entries import SeatKind
from game.web import costly_pages
from game.web.endpoints import created, endpoint, read_body, with_user

PAGE_SIZE: Final = 50
MOST_MUTED: Final = 100

UserId: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]


class NewTable(TableChoices, frozen=True, forbid_unknown_fields=True):
    seats: Annotated[list[SeatKind], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]

    def __post_init__(self) -> None:
        if self.seats[0] != "human":
            raise ValueError("The first of `seats` is yours, so it must be 'human'")
        super().__post_init__()


class Seen(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=0)] = 0
    line: Annotated[int, Meta(ge=0)] = 0
    muted: Annotated[set[UserId], Meta(max_length=MOST_MUTED)] | None = None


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
    if body.muted is not None:
        seen.set_muted(user, body.muted)
    return JsonResponse({})


@endpoint("GET")
@with_user
def own_game(request: HttpRequest, user: User, code: str) -> HttpResponse:
    """As in the download of one's data, with the whole log once the match is over."""
    table = _own_table(user, code)
    with costly_pages.limited(request):
        return JsonResponse(export.describe_game(table, user))


@endpoint("GET")
@with_user
def finished_round(request: HttpRequest, user: User, code: str, number: int) -> HttpResponse:
    """Its events, as a spectator saw them. A state frame has only those of the current round."""
    table = _own_table(user, code)
    if not table.rounds.exclude(finished_at=None).filter(number=number).exists():
        raise RefusedError("not_found", msg("A round can be replayed once it has been finished."))
    with costly_pages.limited(request):
        events = public_history(checkpoints.end_of_round(table.pk, number))
        return JsonResponse({"events": to_builtins(events)})


def _own_table(user: User, code: str) -> Table:
    table = Table.played_by(user).filter(code=codes.read_code(code) or "").first()
    if table is None:
        raise RefusedError("not_found", msg("You have had no seat at a table with that code."))
    return table


def _create(request: HttpRequest, user: User) -> HttpResponse:
    body = read_body(request, NewTable)
    chosen = body.settings(players=len(body.seats))
    return created(request, create_table([user.pk], address_of(request), body.seats, chosen))


def _list(request: HttpRequest, user: User) -> HttpResponse:
    current = {table.id: table for table in own_tables.current(user.pk)}
    found: Any
    if request.GET.get("only") == "waiting":
        found = [table.id for table in own_tables.waiting_for(list(current.values()))]
    else:
        seats = user.seats.filter(left=False).order_by("-table_id")
        found = seats.values_list("table", flat=True).distinct()
    try:
        page = Paginator(found, PAGE_SIZE).page(request.GET.get("page", 1))
    except InvalidPage:
        raise RefusedError("not_found", msg("There is no such page of tables.")) from None
    query = request.GET.copy()
    query["page"] = str(page.number + 1)
    following = f"{request.path}?{query.urlencode()}" if page.has_next() else None
    stored = Table.objects.in_bulk(ids := list(page))
    tables = [_summary(stored[each], current.get(each)) for each in ids if each in stored]
    return JsonResponse({"tables": tables, "next": following})


def _summary(table: Table, own: own_tables.OwnTable | None) -> dict[str, object]:
    phase = "finished" if table.finished_at else table.status
    if phase == Table.Status.PLAYING and own and own.turn is None:
        phase = "scored"
    return {
        "code": table.code,
        "phase": phase,
        "your_turn": bool(own and own.your_turn),
        # As a state frame writes it.
        "deadline": table.deadline and table.deadline.isoformat().replace("+00:00", "Z"),
    }
