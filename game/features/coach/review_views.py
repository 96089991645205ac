"""Learning from a finished round: its review, and another try at a turn or at its deal."""

from concurrent.futures.process import BrokenProcessPool
from typing import Final

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from accounts.guests import user_or_new_guest
from game.common.errors import RefusedError
from game.common.messages import msg
from game.common.translation import json_encoder, translate
from game.common.views import address_of
from game.features.coach import retries, stored_reviews
from game.features.coach.consumers import socket_for
from game.features.history.replays import round_or_404
from game.models import Round, seat_labels
from game.practice.turn_table import PastTurn
from game.review import turns
from game.services.create_table import create_table
from game.store import checkpoints
from game.web import costly_pages, errors
from game.web.new_table import DEAL_AT_ONCE, usual_pace

WAIT_SECONDS: Final = 20


@require_safe
def review(request: HttpRequest, pk: str, key: str) -> HttpResponse:
    """The page asks again after a 429 or a 503, and by then the work has gone on."""
    try:
        round = round_or_404(request, pk, key)
        reviewed = _stored_or_made(request, round)
    except RefusedError as refusal:
        return errors.as_json(refusal)
    except (TimeoutError, BrokenProcessPool):
        return errors.as_json(
            RefusedError("unavailable", msg("The computer is busy. Try again soon."))
        )
    # Names are added last, since they can change while a review is stored.
    names = seat_labels(round.table.seats.all())
    moments, others = (
        [replace(m, reason=m.reason.with_values(name=names[m.other or 0])) for m in notes]
        for notes in (reviewed.moments, reviewed.other_moments)
    )
    body = json_encoder(get_language())(replace(reviewed, moments=moments, other_moments=others))
    return HttpResponse(body, content_type="application/json")


def _stored_or_made(request: HttpRequest, round: Round) -> turns.Review:
    with costly_pages.limited(request):
        if stored := stored_reviews.find(round):
            return stored
        started = stored_reviews.start(round)
    return stored_reviews.finish(started, WAIT_SECONDS)


@require_safe
def try_turn(request: HttpRequest, pk: str, key: str, step: str) -> HttpResponse:
    """The turn that began at a step of the replay, to play again."""
    round, start = round_or_404(request, pk, key), int(step)
    with costly_pages.limited(request):
        end = checkpoints.end_of_round(round.table_id, round.number)
    steps = [each.match for each in end.steps]
    stop = turns.end_of_turn(steps, start) if start in turns.turn_starts(steps) else None
    if stop is None or not steps[start].scoring.has_going_out:
        raise Http404
    # The rounds before it are left out, so that a long match makes no long path.
    rules = replace(steps[start].rules, rounds=max(1, steps[start].rules.rounds - round.number + 1))
    match = replace(steps[start], rules=rules, results=())
    names = tuple(map(translate, seat_labels(round.table.seats.all())))
    stopped_at = turns.stopping_place(steps, start, stop)
    turn = PastTurn(
        match, stopped_at, end.hint_level(match.position.turn), names, (round.pk, start)
    )
    page = {
        "socket": socket_for(turn),
        "replayUrl": round.turn_url(start),
        "isPuzzle": "coach" in request.GET,
    }
    return render(request, "app.html", {"script": "turn.tsx", "is_private": True, "page": page})


class RetryForm(forms.Form):
    seat = forms.IntegerField()
    step = forms.IntegerField(required=False)


@require_POST
def try_again(request: HttpRequest, pk: str, key: str) -> HttpResponse:
    """A new table with the same cards, as they were dealt or as they lay at a later step."""
    round, form = round_or_404(request, pk, key), RetryForm(request.POST)
    if not form.is_valid():
        raise RefusedError("malformed", msg("Choose a player who still has cards."))
    step, seat = form.cleaned_data["step"] or 0, form.cleaned_data["seat"]
    with costly_pages.limited(request):
        end = checkpoints.end_of_round(round.table_id, round.number)
        kinds, settings, characters = retries.plan(round.table, end, step, seat)
    user, address = user_or_new_guest(request), address_of(request)
    settings = replace(settings, pace=usual_pace(request))
    table = create_table(
        [user.pk], address, kinds, settings, "retry", characters=characters, daily=round.table.daily
    )
    return redirect(table.get_absolute_url() + DEAL_AT_ONCE)
