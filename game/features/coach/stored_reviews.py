"""Makes the review of a finished round in a worker process, and stores it."""

import threading
from concurrent.futures import Future
from typing import Final, NamedTuple
from weakref import WeakValueDictionary

from django.db import transaction

from game.common import workers
from game.engine.cards import is_joker, rank
from game.engine.view import View, view
from game.models import Round, RoundReview, SeatReview, Slip
from game.review import packing, turns
from game.services.small_tables import pile_ends
from game.store import checkpoints
from game.table.entries import Acted
from game.table.state import TableState
from game.web import costly_pages

# Raise it when the same round would get another review, or `Review` or its sentences change.
# Every stored review is then made again: at once if it is opened, and otherwise in the background.
METHOD: Final = 2

# Those that the worker has, by table and round number, so that a whole table asking shares one.
_in_hand: Final[WeakValueDictionary[tuple[int, int], Future[turns.Review]]] = WeakValueDictionary()
_SUBMITTING: Final = threading.Lock()


class Started(NamedTuple):
    round: Round
    end: TableState
    work: Future[turns.Review]


def find(round: Round) -> turns.Review | None:
    stored = RoundReview.objects.filter(round=round, method=METHOD).first()
    return packing.unpack(stored.packed) if stored else None


def start(round: Round) -> Started:
    """Raises RefusedError if too many are waiting for the worker."""
    end, by_people = _replay(round)
    steps = [step.match for step in end.steps]
    not_by_people = {n for n, step in enumerate(end.steps) if step.version not in by_people}
    coaches = {seat: end.hint_level(seat) for seat in end.people}
    with _SUBMITTING:
        work = _in_hand.get((round.table_id, round.number))
        if work is None or work.done():
            work = workers.REVIEWS.submit(turns.review, steps, coaches, not_by_people)
            _in_hand[round.table_id, round.number] = work
    return Started(round, end, work)


def finish(started: Started, seconds: float | None = None) -> turns.Review:
    """Waits for the worker. Raises TimeoutError, or BrokenProcessPool if it was killed."""
    round, end, work = started
    costly_pages.release_connection()
    review = work.result(seconds)
    with transaction.atomic():
        # This also locks the round, against another request or process that is storing the same.
        if Round.objects.filter(pk=round.pk, table=round.table_id).update(due_at=None):
            _store(round, end, review)
    return review


def _replay(round: Round) -> tuple[TableState, set[int]]:
    """The state as the round was scored, and the versions of the actions that people chose."""
    by_people, is_computers_turn = set(), False
    for row, state in checkpoints.replay_round(round.table_id, round.number):
        if isinstance(row.entry, Acted) and not is_computers_turn:
            by_people.add(row.version)
        if state.steps[-1].match.position.over:
            return state, by_people
        is_computers_turn = state.computer_to_play is not None
    raise ValueError(f"Round {round.pk} is still in play.")


def _store(round: Round, end: TableState, review: turns.Review) -> None:
    if RoundReview.objects.filter(round=round, method=METHOD).exists():
        return
    RoundReview(round=round, method=METHOD, packed=packing.pack(review)).save()
    earlier = Slip.objects.filter(review__round=round)
    tries = {s.step: {"missed_at": s.missed_at, "solved_at": s.solved_at} for s in earlier}
    SeatReview.objects.filter(round=round).delete()
    if end.policy.repeats_a_deal:
        return  # Its player had seen every card, so it says nothing of their habits.
    for seat in round.table.seats.all():
        if (accuracy := review.accuracy[seat.number]) is None:
            continue
        own = seat.reviews.create(round=round, accuracy=accuracy, luck=review.luck[seat.number])
        Slip.objects.bulk_create(
            Slip(
                review=own,
                step=slip.step,
                habit=slip.habit,
                card=slip.card,
                loss=slip.loss,
                picture=_picture(view(end.steps[slip.step].match, slip.seat)),
                **tries.get(slip.step, {}),
            )
            for slip in review.slips
            if slip.seat == seat.number
        )


def _picture(seen: View) -> dict[str, object]:
    hand = sorted(seen.hand, key=lambda card: 0 if is_joker(card) else -rank(card))
    return {"piles": pile_ends(seen.piles), "stock": seen.stock, "hand": " ".join(hand)}
