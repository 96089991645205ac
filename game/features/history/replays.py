"""The pages that show hidden cards once that is safe: a round's replay, and a match's deals."""

from itertools import accumulate, pairwise
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from msgspec import UNSET
from msgspec.structs import asdict, replace

from game.common.errors import RefusedError
from game.common.messages import msg
from game.common.translation import translate
from game.models import Round
from game.protocol.frames import StateFrame
from game.protocol.state_frames import state_frame
from game.services import lookup
from game.store import checkpoints, load_table, log
from game.table.entries import Dealt
from game.table.reducer import advance
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity
from game.web import costly_pages
from game.web.invites import invite
from game.web.table_lookup import table_or_404


@require_safe
def find_replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    rounds = table_or_404(request, code).rounds.exclude(finished_at=None)
    round = rounds.filter(number=number).first()
    if round is None:
        raise RefusedError("not_found", msg("A round can be replayed once it has been finished."))
    return redirect(round.replay_url)


@require_safe
@gzip_page
@ensure_csrf_cookie
def replay(request: HttpRequest, pk: str, key: str) -> HttpResponse:
    """A finished round. The link is for sharing, so only the table's players get its code."""
    round = round_or_404(request, pk, key)
    table = round.table
    with costly_pages.limited(request):
        _, owners = load_table.owners(table.pk)
        end = checkpoints.end_of_round(table.pk, round.number)
        frames = _frames(table.identity, end, replace(owners, assisted=round.assisted))
        steps = _differences(frames)
    finished = table.rounds.exclude(finished_at=None).order_by("number")
    # Reversed once, since a match can have hundreds of rounds.
    before, _, after = round.replay_url.partition(str(round.pk))
    page = {
        "code": table.code if owners.seats_of(request.user.pk) else "",
        "isMatchOver": table.finished_at is not None,
        "invite": msgspec.to_builtins(invite(request, round.replay_url)),
        "replay": {
            "rounds": [f"{before}{pk}{after}" for pk in finished.values_list("pk", flat=True)],
            "steps": steps,
            "yours": owners.seats_of(request.user.pk),
            "seat": owners.seat_of(request.user.pk, end),
        },
    }
    names = list(map(translate, owners.names))
    return render(request, "replay.html", {"page": page, "round": round, "names": names})


@require_safe
def deals(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    if table.policy.repeats_a_deal or (table.finished_at and not table.is_dealt):
        return render(request, "not_shuffled.html", {"table": table})
    with costly_pages.limited(request):
        head, owners = load_table.owners(table.pk)
        rows = log.rows(table.pk, last=head)
        states = list(accumulate(rows, advance, initial=TableState()))
    frame = state_frame(table.identity, states[-1], owners, None)
    dealt = [
        {
            "deck": row.entry.deck,
            "first": row.entry.first,
            "seats": state.match.position.holders,
            "fewerCards": row.entry.fewer_cards,
        }
        for row, state in zip(rows, states[1:], strict=True)
        if frame.fairness.secret and isinstance(row.entry, Dealt) and state.match
    ]
    check = {
        "code": table.code,
        "fairness": frame.fairness,
        "rules": frame.rules,
        "names": list(map(translate, owners.names)),
        "deals": dealt,
    }
    context = {"table": table, "fairness": frame.fairness, "check": msgspec.to_builtins(check)}
    return render(request, "deals.html", context)


def round_or_404(request: HttpRequest, pk: str, key: str) -> Round:
    round = get_object_or_404(Round.objects.exclude(finished_at=None), pk=pk)
    if not constant_time_compare(key, round.table.replay_key):
        raise Http404
    lookup.check_may_see(round.table.identity, request.user.pk)
    return round


def _frames(table: TableIdentity, end: TableState, owners: SeatOwners) -> list[StateFrame]:
    """One for the deal and for each action that was not undone."""
    frames = []
    for count, step in enumerate(end.steps, 1):
        ending = end.ended_early if step is end.steps[-1] else None
        state = replace(end, steps=end.steps[:count], version=count, ended_early=ending)
        frame = state_frame(table, state, owners, None, all_hands=True)
        frames.append(replace(frame, events=step.events, deadline=None, waiting_for=()))
    return frames


def _differences(frames: list[StateFrame]) -> list[dict[str, Any]]:
    """The first frame whole, then only the fields that change."""
    whole: list[dict[str, Any]] = [{}, *map(asdict, frames)]
    changes = [
        {k: v for k, v in new.items() if v is not UNSET and (k not in old or old[k] != v)}
        for old, new in pairwise(whole)
    ]
    changes[0]["type"] = "state"
    return list(msgspec.to_builtins(changes, enc_hook=translate))
