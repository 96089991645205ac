"""Learning from a finished round: its review, and another try at its deal."""

from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from typing import Final

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from accounts.guests import welcome
from game import limits
from game.engine.scoring import SYSTEMS
from game.live import reading, thinking
from game.live.entries import Dealt, KnownDeal, SeatKind, Settings
from game.live.founding import host_table
from game.models import Round, SiteSettings
from game.refusals import RefusedError
from game.review import turns
from game.web import costly, errors
from game.web.replays import end_of, round_or_404

WAIT_SECONDS: Final = 20
MOST_KEPT: Final = 200

# Finished or still being worked on, by table and round number. A restore changes a table's id.
_reviews: dict[tuple[int, int], Future[turns.Review]] = {}


@require_safe
def review(request: HttpRequest, pk: str, key: str) -> HttpResponse:
    """The page asks again after a 429 or a 503, and by then the work has gone on."""
    round = round_or_404(pk, key)
    try:
        pending = _start_review(request, round)
        costly.release_connection()
        reviewed = pending.result(WAIT_SECONDS)
    except RefusedError as refusal:
        return errors.as_json(refusal)
    except (TimeoutError, BrokenProcessPool):
        return errors.as_json(RefusedError("unavailable", "The computer is busy. Try again soon."))
    return HttpResponse(msgspec.json.encode(reviewed), content_type="application/json")


def _start_review(request: HttpRequest, round: Round) -> Future[turns.Review]:
    key = (round.table_id, round.number)
    with costly.limited(request):
        pending = _reviews.pop(key, None)
        if pending is None or (pending.done() and pending.exception()):
            end = end_of(round.number, reading.since(round.table_id, 0)[0])
            steps = [step.match for step in end.steps]
            pending = thinking.REVIEWS.submit(turns.review, steps, end.people)
        _reviews[key] = pending
        if len(_reviews) > MOST_KEPT:
            del _reviews[next(iter(_reviews))]
        return pending


@require_POST
def try_again(request: HttpRequest, pk: str, key: str) -> HttpResponse:
    """A new table with the same cards, turned so that the chosen seat is the first."""
    round = round_or_404(pk, key)
    SiteSettings.check_may_create_tables(request.user.pk)
    limits.TABLES.spend(request.META["REMOTE_ADDR"])
    with costly.limited(request):
        rows, _ = reading.since(round.table_id, 0)
        end = end_of(round.number, rows)
    dealt = [row.entry for row in rows if isinstance(row.entry, Dealt)][round.number - 1]
    seats, size = end.steps[0].match.position.holders, dealt.rules.hand_size
    turn = next((n for n, seat in enumerate(seats) if str(seat) == request.POST.get("seat")), None)
    if turn is None:
        raise RefusedError("malformed", "Choose a seat that was dealt in.")

    cut, hands = turn * size, len(seats) * size
    deck = (*dealt.deck[cut:hands], *dealt.deck[:cut], *dealt.deck[hands:])
    deal = KnownDeal(deck, (seats.index(dealt.first) - turn) % len(seats), len(seats))
    others = [end.seats[seat].kind for seat in (*seats[turn + 1 :], *seats[:turn])]
    kinds: list[SeatKind] = ["human", *("smart" if kind == "human" else kind for kind in others)]
    one_round = SYSTEMS[dealt.rules.scoring].has_one_round
    rules = dealt.rules if one_round else replace(dealt.rules, scoring="single", target=25)
    table = host_table(welcome(request).pk, kinds, Settings(rules, known_deal=deal))
    return redirect(table.get_absolute_url() + "#deal")
