from datetime import timedelta
from itertools import count

import pytest
from msgspec.structs import replace

from accounts import lifecycle
from accounts.models import User
from benchmarks.rating_order import simulate
from game.common.clock import Clock
from game.features.ratings import scale, updates
from game.jobs import outbox_delivery
from game.models import OutboxMessage, RatedGame, Rating
from game.services import unfinished_games
from game.table.entries import Closed
from tests.support.family import Family
from tests.support.games import Game
from tests.support.stored import store
from tests.support.tables import PaperTable

pytestmark = pytest.mark.usefixtures("fresh_site")


@pytest.fixture
def rosa():
    return User.create_guest("Rosa")


def begun(*kinds, secret="fixed", turns=0):
    """With no help, so that it is rated if it can be. The first seat has had that many turns."""
    paper = PaperTable("human", *kinds, secret=secret, undo="turn", hints=False)
    paper.send(0, "start")
    paper.run_computers()
    for _ in range(turns):
        paper.send(0, "end")
        paper.run_computers()
    return paper


def finished(*kinds, won):
    games = (begun(*kinds, secret=f"deal {n}").play_round() for n in range(100))
    played = (paper for paper in games if paper.state.seats[0].had_turn)
    return next(paper for paper in played if (paper.state.winners == (0,)) == won)


def change_from(paper, user, *friends):
    table = store(paper, user, *friends)
    outbox_delivery.deliver_due(Clock())
    assert not OutboxMessage.objects.filter(consumer=updates.CONSUMER).exists()
    return next((game.change for game in user.rated_games.filter(table=table)), None)


def ratings():
    return {r.user.name: (round(r.mu, 6), r.games) for r in Rating.objects.all()}


def test_a_win_counts_for_more_the_stronger_the_computer():
    def change(level, won):
        return change_from(finished(level, won=won), User.create_guest())

    assert change("sharp", True) > change("smart", True) > change("easy", True) > 0
    assert change("easy", False) < change("smart", False) < change("sharp", False) < 0
    assert change("smart", True) == pytest.approx(-change("smart", False))


def test_a_game_is_rated_once_however_often_the_outbox_delivers_it(rosa):
    table = store(finished("smart", won=True), rosa)
    message = OutboxMessage.objects.get(consumer=updates.CONSUMER)
    for _ in range(3):
        updates.rate_table(message, Clock())
    assert [(game.table, game.mu) for game in RatedGame.objects.all()] == [(table, rosa.rating.mu)]
    assert rosa.rating.games == 1


def test_two_people_are_rated_against_each_other_as_they_stood(rosa):
    sam = User.create_guest("Sam")
    gain = change_from(finished("human", won=True), rosa, sam)
    assert gain == pytest.approx(scale.NEWCOMER.mu - sam.rating.mu)
    assert gain > 0


@pytest.mark.parametrize("how", ["rematch", "stop", "leave", "clear"])
def test_giving_up_is_a_loss_after_the_first_turn_and_nothing_before_it(rosa, how):
    deals = (PaperTable("human", "easy", secret=str(n), undo="turn", hints=False) for n in count())
    not_yet = next(paper for paper in deals if not paper.send(0, "start") and paper.state.turn)
    for turns, paper in enumerate([not_yet, begun("easy", turns=1)]):
        if how != "clear":
            paper.send(0, how)
        unfinished_games.give_up(store(paper, rosa), rosa)
        outbox_delivery.deliver_due(Clock())
        assert rosa.rated_games.count() == turns
    lost_to_easy = change_from(finished("easy", won=False), User.create_guest())
    assert rosa.rated_games.get().change == lost_to_easy


def test_a_game_that_was_given_up_is_in_the_history_and_the_records(client, rosa):
    paper = begun("clever", turns=1)
    paper.send(0, "rematch")
    lost = -round(change_from(paper, rosa))
    client.force_login(rosa)
    history, profile = client.get("/history").text, client.get("/profile").context
    assert ("Gave up" in history, f"Rating −{lost}" in history) == (True, True)
    assert (profile["games"], profile["standing"].level) == (1, "clever")
    assert [(row["games"], row["losses"]) for row in profile["levels"] if "games" in row] == [
        (1, 1)
    ]


@pytest.mark.parametrize("days", [None, 1], ids=["live", "slow"])
def test_a_rated_game_left_for_a_week_is_one_loss(days):
    game = Game("own", 1, "smart", undo="turn", hints=False, days=days)
    game.play_a_turn_each()
    game.wait(days=6)
    assert ratings() == {}
    game.wait(days=4)
    assert game.table.outcomes.get().ending == "left"
    assert ratings()["Rosa"][0] < scale.NEWCOMER.mu
    assert not OutboxMessage.objects.exists()


def test_a_practice_game_can_rest_for_ever():
    game = Game("own", 1, "smart")
    game.play_a_turn_each()
    game.wait(days=90)
    assert game.state.phase == "playing"


def test_a_table_that_an_admin_closes_is_nobodys_loss(rosa):
    paper = begun("smart", turns=1)
    paper.append(Closed())
    assert change_from(paper, rosa) is None


def test_a_leaver_loses_at_once_and_whoever_stays_has_beaten_them():
    family = Family()
    family.play_turn()
    family.send(0, "leave")
    family.wait(seconds=1)
    assert [(name, games) for name, (_, games) in ratings().items()] == [("Rosa", 1)]
    family.play_to_the_end()
    family.wait(seconds=1)
    rosa, sam = (member.user.rated_games.get() for member in family.members)
    assert rosa.change < 0 < sam.change
    assert sam.duels[0][0] == rosa.mu


def test_a_group_that_stops_its_match_is_not_rated():
    family = Family()
    family.play_turn()
    family.send(0, "stop")
    family.wait(seconds=1)
    assert ratings() == {}


def test_ratings_are_rebuilt_from_the_games_as_they_were(rosa):
    sam, gave_up = User.create_guest("Sam"), begun("clever", turns=1)
    gave_up.send(0, "rematch")
    change_from(gave_up, sam)
    for won in (True, False, True):
        change_from(finished("smart", won=won), rosa)
        change_from(finished("human", won=won), rosa, sam)
    written = ratings()
    Rating.objects.update(mu=0)
    assert (updates.rebuild(), ratings(), written["Rosa"][1]) == (7, written, 6)


def test_a_guests_games_join_the_accounts_rating_in_order_of_time(rosa):
    guest, alone = User.create_guest("Guest"), User.create_guest("Alone")
    for user, won in ((rosa, True), (guest, False), (rosa, False), (guest, True)):
        paper = finished("smart", won=won)
        change_from(paper, user)
        change_from(paper, alone)
    lifecycle.merge(guest, rosa)
    assert ratings()["Rosa"] == ratings()["Alone"]
    assert set(ratings()) == {"Rosa", "Alone"}


def test_the_profile_and_the_api_tell_of_the_rating_and_the_days_played(client, rosa):
    client.force_login(rosa)
    assert "you will have a rating" in client.get("/profile").text
    papers = [finished("smart", won=True) for _ in range(2)]
    papers[0].rows[1:] = [replace(row, at=row.at - timedelta(days=3)) for row in papers[0].rows[1:]]
    change_from(papers[0], rosa)
    code = store(papers[1], rosa).code
    assert client.get("/api/progress", {"table": code}).json()["pending"]
    outbox_delivery.deliver_due(Clock())

    answer, page = client.get("/api/progress", {"table": code}).json(), client.get("/profile").text
    first, second = (round(game.mu) for game in rosa.rated_games.order_by("pk"))
    assert [answer[name] for name in ("rating", "change", "pending")] == [
        second,
        second - first,
        False,
    ]
    assert (f"<strong>{second}</strong>" in page, page.count('class="played"')) == (True, 2)
    assert f"<strong>{second}</strong>" in client.get("/").text


def test_players_of_known_strength_sort_into_order():
    found = simulate(60)
    assert found[10][0] < found[80][0] > 0.9


def test_a_rebuild_gives_the_same_after_an_opponent_is_deleted(rosa):
    sam = User.create_guest("Sam")
    change_from(finished("wily", won=True), sam)
    change_from(finished("human", won=True), rosa, sam)
    lifecycle.delete(sam)
    written = ratings()
    updates.rebuild()
    assert ratings() == written


def test_a_game_that_ends_during_a_rebuild_is_rated_once(rosa, monkeypatch):
    change_from(finished("smart", won=True), rosa)
    usual = updates._work_out_again

    def and_a_game_ends(rating):
        monkeypatch.setattr(updates, "_work_out_again", usual)
        usual(rating)
        change_from(finished("smart", won=False), rosa)

    monkeypatch.setattr(updates, "_work_out_again", and_a_game_ends)
    assert updates.rebuild() == 2
    assert ratings()["Rosa"][1] == 2


def test_games_are_rated_in_order_of_time_whichever_is_delivered_first(rosa):
    sam, papers = User.create_guest("Sam"), [finished("smart", won=won) for won in (True, False)]
    for user, order in ((rosa, papers), (sam, papers[::-1])):
        for paper in order:
            change_from(paper, user)
    assert ratings()["Rosa"] == ratings()["Sam"]
