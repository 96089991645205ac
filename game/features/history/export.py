"""Download my data."""

import json
import zlib
from collections.abc import Callable, Iterator
from typing import Any, Final

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.views.decorators.http import require_safe

from accounts import devices
from accounts.guests import personal
from accounts.models import User
from game.common import limits
from game.common.views import address_of
from game.models import (
    ChatLine,
    ClubChatLine,
    EmailSubscription,
    Round,
    SeatReview,
    Table,
    named_seats,
)
from game.store import log
from game.web import costly_pages

GAMES_AT_ONCE: Final = 40
LINES_AT_ONCE: Final = 500


@require_safe
@personal
def download(request: HttpRequest, user: User) -> HttpResponseBase:
    """Streamed a few games at a time, since a keen player's logs would fill the memory."""
    limits.DOWNLOADS.spend(str(user.pk))
    limits.COSTLY_PAGES.spend(address_of(request))
    parts = _parts(user)
    headers = {"Content-Disposition": 'attachment; filename="kings-corner.json"'}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        # Not `gzip_page`, which makes each part a gzip file, and some clients stop after the first.
        parts, headers["Content-Encoding"] = _gzipped(parts), "gzip"
    stream = _in_turns(parts, address_of(request))
    return StreamingHttpResponse(stream, content_type="application/json", headers=headers)


def _in_turns(parts: Iterator[bytes], address: str) -> Iterator[bytes]:
    while True:
        with costly_pages.turn(address):
            part = next(parts, None)
        if part is None:
            return
        yield part


def _gzipped(parts: Iterator[bytes]) -> Iterator[bytes]:
    compressor = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    yield from map(compressor.compress, parts)
    yield compressor.flush()


def _parts(user: User) -> Iterator[bytes]:
    account = {
        "name": user.name,
        "username": None if user.is_guest else user.username,
        "email": user.email,
        "joined": user.date_joined,
        "last_here": user.last_seen,
        "devices": [
            {"name": device.name, "user_agent": device.user_agent, "last_here": device.last_seen}
            for device in devices.listed(user)
        ],
        "notified_at": list(EmailSubscription.objects.filter(user=user).values("address")),
        "notified_browsers": list(user.push_subscriptions.values("site", "language", "renewed_at")),
        "ratings": list(user.rated_games.order_by("ended_at").values("ended_at", "mu", "change")),
        "clubs": list(user.memberships.values_list("club__name", flat=True)),
        "rule_sets": list(user.rule_sets.values("name", "rules")),
        "puzzles": list(user.puzzle_attempts.order_by("day").values("day", "hinted", "solved_on")),
    }
    tables = Table.objects.prefetch_related(
        "seats", "outcomes", Prefetch("rounds", Round.objects.order_by("number"))
    )
    yield b'{"account": %b, "games": [' % _json(account)
    yield from _items(
        Table.played_by(user), tables, GAMES_AT_ONCE, lambda each: describe_game(each, user)
    )
    yield b'], "reviews": ['
    reviews = SeatReview.objects.select_related("round__table").prefetch_related("slips")
    yield from _items(SeatReview.of_player(user.pk), reviews, GAMES_AT_ONCE, _review)
    yield b'], "chat": ['
    lines = ChatLine.objects.select_related("table")
    yield from _items(user.chat.filter(nudged=None), lines, LINES_AT_ONCE, _line)
    yield b'], "club_chat": ['
    yield from _items(
        user.club_chat.all(), ClubChatLine.objects.select_related("club"), LINES_AT_ONCE, _club_line
    )
    yield b"]}"


def _items(
    wanted: QuerySet[Any], source: QuerySet[Any], at_once: int, describe: Callable[[Any], object]
) -> Iterator[bytes]:
    """The inside of a JSON list. Each batch is a query of its own, so no cursor is left open."""
    ids, comma = list(wanted.order_by("pk").values_list("pk", flat=True)), b""
    for start in range(0, len(ids), at_once):
        batch = source.filter(pk__in=ids[start : start + at_once]).order_by("pk")
        if part := b", ".join(_json(describe(each)) for each in batch):
            yield comma + part
            comma = b", "


def _json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False).encode()


def _review(review: SeatReview) -> dict[str, Any]:
    return {
        "table": review.round.table.code,
        "round": review.round.number,
        "accuracy": review.accuracy,
        "luck": review.luck,
        "slips": [
            {"step": s.step, "habit": s.habit, "missed": s.missed_at, "solved": s.solved_at}
            for s in review.slips.all()
        ],
    }


def _line(line: ChatLine) -> dict[str, Any]:
    return {"table": line.table.code, "text": line.text, "said": line.created_at}


def _club_line(line: ClubChatLine) -> dict[str, Any]:
    return {"club": line.club.name, "text": line.text, "said": line.created_at}


def describe_game(table: Table, user: User) -> dict[str, Any]:
    return {
        "table": table.code,
        "kind": table.kind,
        "status": table.status,
        "daily": table.daily,
        "created": table.created_at,
        "finished": table.finished_at,
        "seats": [
            {"name": name, "yours": seat.user_id == user.pk, "score": seat.score, "won": seat.won}
            for name, seat in named_seats(table)
        ],
        "outcomes": [
            {"seat": each.seat, "ending": each.ending, "place": each.place, "won": each.won}
            for each in sorted(table.outcomes.all(), key=lambda each: each.seat)
        ],
        "rounds": [
            {"number": r.number, "winners": r.winners, "points": r.points, "assisted": r.assisted}
            for r in table.rounds.all()
        ],
        # These two give away the whole deck, so they stay back until the match is over.
        "secret": table.secret if table.finished_at else None,
        "log": log.plain_entries(table.pk) if table.finished_at else None,
    }
