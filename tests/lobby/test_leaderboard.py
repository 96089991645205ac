import pytest

from accounts import lifecycle
from accounts.models import User
from game.common.clock import Clock
from game.features.ratings import leaderboard, scale, updates
from game.jobs import outbox_delivery
from game.models import Rating
from tests.support.stored import store
from tests.support.tables import PaperTable

pytestmark = pytest.mark.usefixtures("fresh_site")


@pytest.fixture(autouse=True)
def three_games_are_enough(monkeypatch):
    monkeypatch.setattr(leaderboard, "FEWEST_GAMES", 3)


def win(user, opponent, times):
    is_computer = isinstance(opponent, str)
    for number in range(100):
        paper = PaperTable(
            "human",
            opponent if is_computer else "human",
            secret=f"deal {number}",
            undo="turn",
            hints=False,
        )
        paper.send(0, "start")
        if paper.play_round().state.winners == (0,):
            break
    for _ in range(times):
        store(paper, user, *[] if is_computer else [opponent])
        outbox_delivery.deliver_due(Clock())


def established(username):
    user = User.objects.create_user(username, name=username)
    win(user, "smart", times=3)
    return user


def ranked(user):
    return Rating.objects.values_list("ranked_games", "ranked_mu").get(user=user)


def test_only_registered_players_who_choose_it_are_listed(client):
    rosa, guest = established("Rosa"), User.create_guest("Guest")
    win(guest, "smart", times=3)
    for user, status in ((guest, 403), (rosa, 302)):
        client.force_login(user)
        assert list(client.get("/leaderboard").context["leaders"]) == []
        assert client.post("/leaderboard/choose", {"listed": "yes"}).status_code == status
    assert [each.user for each in client.get("/leaderboard").context["leaders"]] == [rosa]
    client.post("/leaderboard/choose", {"listed": "no"})
    assert not leaderboard.listed()


def test_beating_ones_own_second_browser_does_not_climb_it():
    rosa = established("Rosa")
    before = ranked(rosa)
    for second in (User.create_guest("Me"), User.objects.create_user("me")):
        win(rosa, second, times=3)
    assert ranked(rosa) == before
    assert before[1] > scale.NEWCOMER.mu


def test_only_two_games_a_month_count_against_one_established_player_and_a_rebuild_agrees():
    rosa, sam = established("Rosa"), established("Sam")
    win(rosa, sam, times=5)
    counted = ranked(rosa), ranked(sam)
    assert [games for games, _ in counted] == [5, 5]
    updates.rebuild()
    assert (ranked(rosa), ranked(sam)) == counted


def test_wins_that_are_brought_in_from_a_guest_do_not_climb_it():
    rosa, guest = established("Rosa"), User.create_guest("Me")
    before = ranked(rosa)
    win(guest, "smart", times=2)
    lifecycle.merge(guest, rosa)
    assert ranked(rosa) == before
