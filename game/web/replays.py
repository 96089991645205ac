"""Pages that show what was hidden while it mattered: a round's hands, and a match's decks."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from game.live import reading
from game.live.entries import Dealt, Row
from game.live.extras import Extras, Identity
from game.live.folding import advance
from game.live.frames import StateFrame, state_frame
from game.live.state import TableState
from game.models import Round, SiteSettings, Table
from game.refusals import RefusedError
from game.web import costly
from game.web.invites import invite
from game.web.pages import table_or_404


@require_safe
def find_replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    rounds = table_or_404(request, code).rounds.exclude(finished_at=None)
    round = rounds.filter(number=number).first()
    if round is None:
        raise RefusedError("not_found", "A round can be replayed once it has been finished.")
    return redirect(round.replay_url)


@require_safe
@gzip_page
@ensure_csrf_cookie
def replay(request: HttpRequest, pk: str, key: str) -> HttpResponse:
    """The link is for sharing, so the page tells only the table's own players its code."""
    round = round_or_404(pk, key)
    table = round.table
    with costly.limited(request):
        rows, extras = reading.since(table.pk, 0)
        end = end_of(round.number, rows)
        frames = _frames(_identity(table), end, replace(extras, assisted=round.assisted))
        steps = _differences(frames)
    rounds = table.rounds.exclude(finished_at=None).order_by("number")
    page = {
        "code": table.code if extras.seats_of(request.user.pk) else "",
        "invite": msgspec.to_builtins(invite(request, round.replay_url)),
        "notice": SiteSettings.current().notice,
        "replay": {
            "rounds": [r.replay_url for r in rounds],
            "steps": steps,
            "seat": extras.seat_of(request.user.pk, end),
        },
    }
    return render(request, "replay.html", {"page": page, "round": round, "names": extras.names})


@require_safe
def deals(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    if table.uncounted == Table.Uncounted.RETRIED or (table.finished_at and not table.is_dealt):
        return render(request, "not_shuffled.html", {"table": table})
    with costly.limited(request):
        rows, extras = reading.since(table.pk, 0)
        states = list(_states(rows))
    frame = state_frame(_identity(table), states[-1], extras, None)
    dealt = [
        {"deck": row.entry.deck, "first": row.entry.first, "seats": state.match.position.holders}
        for row, state in zip(rows, states[1:], strict=True)
        if frame.fairness.secret and isinstance(row.entry, Dealt) and state.match
    ]
    check = {
        "code": table.code,
        "fairness": frame.fairness,
        "rules": frame.rules,
        "names": extras.names,
        "deals": dealt,
    }
    context = {"table": table, "fairness": frame.fairness, "check": msgspec.to_builtins(check)}
    return render(request, "deals.html", context)


def round_or_404(pk: str, key: str) -> Round:
    round = get_object_or_404(Round.objects.exclude(finished_at=None), pk=pk)
    if not constant_time_compare(key, round.table.replay_key):
        raise Http404
    return round


def end_of(number: int, rows: Sequence[Row]) -> TableState:
    return next(s for s in _states(rows) if s.match and len(s.match.results) == number)


def _identity(table: Table) -> Identity:
    return Identity(table.pk, table.code, table.secret)


def _states(rows: Sequence[Row]) -> Iterator[TableState]:
    return accumulate(rows, advance, initial=TableState())


def _frames(table: Identity, end: TableState, extras: Extras) -> list[StateFrame]:
    """One for the deal and for each action that was not undone."""
    frames = []
    for count, step in enumerate(end.steps, 1):
        ending = end.ended_early if step is end.steps[-1] else None
        state = replace(end, steps=end.steps[:count], version=count, ended_early=ending)
        frame = state_frame(table, state, extras, None, all_hands=True)
        frames.append(replace(frame, events=step.events, deadline=None, waiting_for=()))
    return frames


def _differences(frames: list[StateFrame]) -> list[dict[str, Any]]:
    """The first frame whole, then only the fields that change."""
    whole: list[dict[str, Any]] = [{}, *msgspec.to_builtins(frames)]
    return [
        {k: v for k, v in new.items() if k not in old or old[k] != v}
        for old, new in pairwise(whole)
    ]
