from datetime import UTC, date, datetime, time, timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import lifecycle
from accounts.models import User
from game.features.daily import puzzle_streaks
from game.services import cleanup
from tests.support.family import JSON, Member

pytestmark = pytest.mark.usefixtures("fresh_site")
TODAY = date(2030, 5, 10)


def played(days, user=None):
    """Today last. S is solved, h solved with a hint, l solved a day late, and - not solved."""
    user = user or User.create_guest()
    for ago, how in enumerate(reversed(days)):
        day = TODAY - timedelta(days=ago)
        if how == "h":
            puzzle_streaks.note_hint(user.pk, day)
        if how != "-":
            solved_on = day + timedelta(days=how == "l")
            with time_machine.travel(datetime.combine(solved_on, time(12), UTC)):
                puzzle_streaks.note_solved(user.pk, day, solved_on, UTC)
    return user


def streak_today(user):
    with time_machine.travel(datetime.combine(TODAY, time(18), UTC)):
        return puzzle_streaks.streak(user, TODAY)


@pytest.mark.parametrize(
    ("days", "streak"),
    [("SSS", 3), ("SS-", 2), ("SS--", 0), ("SS-S", 1), ("SShS", 3), ("SSh", 2), ("SlS", 1)],
)
def test_the_streak(days, streak):
    assert streak_today(played(days)) == streak


def test_only_a_hint_before_the_first_solution_counts():
    assert streak_today(played("S", played("h"))) == 0
    assert streak_today(played("h", played("S"))) == 1


def test_a_guests_puzzles_join_the_accounts():
    guest, account = played("SS-h"), played("-SSS")
    lifecycle.merge(guest, account)
    assert streak_today(account) == 4


def test_a_devices_days_carry_over_once_and_keep_their_guest_from_being_tidied_away():
    rosa, today = Member("Rosa"), timezone.localdate()
    days = [str(today + timedelta(days=count)) for count in (-3, -2, -1, 5)]
    for _ in range(2):
        answer = rosa.client.post("/api/puzzle-streak", {"solved": days}, JSON)
        assert answer.json() == {"days": 3, "hinted": False}
    assert rosa.client.post("/api/puzzle-streak", {"solved": days * 251}, JSON).status_code == 400
    User.objects.update(date_joined=timezone.now() - timedelta(days=99))
    assert (cleanup.tidy(), rosa.user.puzzle_attempts.count()) == ((0, 0), 3)
