"""Download my data."""

from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.guests import personal
from accounts.models import User
from game import limits
from game.models import LogRow, Round, Table, seat_names


@require_safe
@gzip_page
@personal
def download(request: HttpRequest, user: User) -> HttpResponse:
    limits.DOWNLOADS.spend(str(user.pk))
    # A deal's row holds the whole deck, so a log stays back until its match is over.
    logs = (
        LogRow.objects.exclude(table__finished_at=None).only("table", "entry").order_by("version")
    )
    tables = Table.played_by(user).prefetch_related(
        "seats__user", Prefetch("rounds", Round.objects.order_by("number")), Prefetch("log", logs)
    )
    said = user.chat.filter(nudged=None).order_by("pk")
    data = {
        "account": {
            "name": user.name,
            "username": None if user.is_guest else user.username,
            "email": user.email,
            "joined": user.date_joined,
        },
        "games": [_game(table, user) for table in tables.order_by("pk").iterator(chunk_size=200)],
        "chat": [
            {"table": code, "text": text, "said": said_at}
            for code, text, said_at in said.values_list("table__code", "text", "created_at")
        ],
    }
    headers = {"Content-Disposition": 'attachment; filename="kings-corner.json"'}
    return JsonResponse(data, headers=headers, json_dumps_params={"ensure_ascii": False})


def _game(table: Table, user: User) -> dict[str, Any]:
    seats = table.seats.all()
    return {
        "table": table.code,
        "status": table.status,
        "created": table.created_at,
        "finished": table.finished_at,
        "seats": [
            {"name": name, "yours": seat.user_id == user.pk, "score": seat.score, "won": seat.won}
            for name, seat in zip(seat_names(seats), seats, strict=True)
            if not seat.is_free
        ],
        "rounds": [
            {"number": r.number, "winners": r.winners, "points": r.points, "assisted": r.assisted}
            for r in table.rounds.all()
        ],
        "secret": table.secret if table.finished_at else None,
        "log": [row.entry for row in table.log.all()] if table.finished_at else None,
    }
