"""The coach's page: what a player's reviews add up to."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.common import limits
from game.common.views import address_of, uncached_page
from game.features.coach import accuracy_chart, slip_puzzles
from game.features.coach.habit_words import WORDS
from game.models import Round, RoundReview, SeatReview, Slip
from game.review import habits

# Habits are judged on this many rounds, so that one which has been broken soon drops out.
RECENT: Final = 20


@uncached_page
def coach(request: HttpRequest) -> HttpResponse:
    limits.COSTLY_PAGES.spend(address_of(request))
    user_id = request.user.pk or 0
    rounds = SeatReview.of_player(user_id).order_by("round_id")
    every = list(rounds.values_list("pk", "accuracy", "luck"))
    context: dict[str, object] = {"unreviewed": _unreviewed(user_id)}
    if every:
        ids, accuracies, luck = zip(*every, strict=True)
        now, before = round(fmean(accuracies[-RECENT:])), accuracies[-2 * RECENT : -RECENT]
        slips = slip_puzzles.slips_of(user_id)
        context |= {
            "rounds": len(ids[-RECENT:]),
            "accuracy": now,
            "earlier": round(fmean(before)) if len(before) == RECENT else None,
            "chart": accuracy_chart.of(accuracies),
            "luck": round(sum(luck[-RECENT:])),
            "wins_lost": -round(sum(luck[-RECENT:])),
            "habits": _habits(ids[-RECENT:]),
            "puzzles": slips.aggregate(all=Count("pk"), solved=Count("solved_at")),
        }
    return render(request, "coach.html", context)


@uncached_page
def next_puzzle(request: HttpRequest) -> HttpResponse:
    limits.COSTLY_PAGES.spend(address_of(request))
    slip = slip_puzzles.next_for(request.user.pk or 0)
    return redirect(slip_puzzles.url(slip) if slip else "coach")


def _unreviewed(user_id: int) -> list[str]:
    """The addresses of recent rounds' reviews that are not made yet. The page asks for them."""
    own = Round.objects.filter(table__seats__user=user_id, table__seats__shares_device=False)
    recent = own.exclude(finished_at=None).order_by("-pk").values("pk")[:RECENT]
    has_review = Exists(RoundReview.objects.filter(round=OuterRef("pk")))
    lacking = Round.objects.filter(~has_review, pk__in=recent).select_related("table")
    return [f"{round.replay_url}/review" for round in lacking]


def _habits(review_ids: Sequence[int]) -> list[dict[str, object]]:
    """Each with its costliest slip as the example, but one that is not solved if there is one."""
    slips = list(Slip.objects.filter(review__in=review_ids, habit__in=WORDS).defer("picture"))
    tallies = habits.costliest(slips)
    example_of = {s.habit: s.pk for s in sorted(slips, key=lambda s: (not s.solved_at, s.loss))}
    chosen = [example_of[tally.habit] for tally in tallies]
    examples = Slip.objects.select_related("review__round__table").in_bulk(chosen)
    return [
        {
            "words": WORDS[tally.habit],
            "times": tally.times,
            "percent": round(100 * tally.share),
            "slip": slip,
            "example": WORDS[tally.habit].example_with(slip.card),
            "url": slip_puzzles.url(slip),
            "replay_url": slip.review.round.turn_url(slip.step),
        }
        for tally, slip in zip(tallies, map(examples.__getitem__, chosen), strict=True)
    ]
