"""Staying awake for a live game. wakepy's own switch for tests stands in for a desktop."""

import pytest
import wakepy

from game.jobs.runner import POLLERS
from game.server.keep_awake import KeepAwake
from game.services import presence
from tests.support.family import Family

pytestmark = pytest.mark.usefixtures("fresh_site")


class Computer:
    def __init__(self):
        self.job, self.rooms = KeepAwake(), {}

    def is_kept_awake(self, family, after_minutes=0):
        family.clock.skip(after_minutes * 60)
        self.job.follow_the_games(family.clock)
        assert wakepy.modecount() <= 1
        return any(mode.active and mode.name == "keep.running" for mode in wakepy.global_modes())

    def open_table(self, family):
        self.rooms[family.table.pk] = [family.members[0].user.pk]


@pytest.fixture
def computer(monkeypatch):
    computer = Computer()
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    monkeypatch.setattr(presence, "source", lambda _: computer.rooms)
    yield computer
    computer.job._request.close()


def test_it_is_awake_from_the_deal_until_soon_after_the_end(computer):
    assert isinstance(POLLERS["keep_awake"].poll.__self__, KeepAwake)
    family = Family(days=None, deal=False)
    computer.open_table(family)
    assert not computer.is_kept_awake(family)
    family.send(0, "start")
    assert computer.is_kept_awake(family)
    assert computer.is_kept_awake(family, after_minutes=10)
    family.play_to_the_end()
    assert computer.is_kept_awake(family, after_minutes=4)
    assert not computer.is_kept_awake(family, after_minutes=2)


def test_with_nobody_at_a_table_it_may_sleep_and_asks_the_database_nothing(
    computer, django_assert_num_queries
):
    family = Family(days=None)
    computer.open_table(family)
    with django_assert_num_queries(1):
        assert computer.is_kept_awake(family)
    computer.rooms = {"site": [family.members[0].user.pk], family.table.pk: []}
    with django_assert_num_queries(0):
        assert not computer.is_kept_awake(family, after_minutes=6)


def test_a_game_over_days_lets_it_sleep(computer):
    family = Family(days=1)
    computer.open_table(family)
    assert not computer.is_kept_awake(family)


def test_a_page_left_open_lets_it_sleep_until_the_next_move(computer):
    family = Family(days=None)
    computer.open_table(family)
    assert computer.is_kept_awake(family, after_minutes=29)
    assert not computer.is_kept_awake(family, after_minutes=6)
    family.play_turn()
    assert computer.is_kept_awake(family)


@pytest.mark.filterwarnings("error")
def test_a_computer_with_no_way_to_stay_awake_says_nothing(computer, monkeypatch, caplog):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "yes")
    family = Family(days=None)
    computer.open_table(family)
    assert not computer.is_kept_awake(family)
    assert not computer.is_kept_awake(family, after_minutes=40)
    assert (wakepy.modecount(), caplog.text) == (0, "")
