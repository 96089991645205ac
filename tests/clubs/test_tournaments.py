"""Tournaments in this process, where the test runs the jobs and the clock."""

from datetime import timedelta

import pytest
from django.db.models import Sum

from accounts import lifecycle
from accounts.models import User
from game.common.errors import RefusedError
from game.demo import games
from game.engine.actions import End
from game.engine.rules import Rules
from game.features.clubs import membership
from game.features.tournaments import entries, rounds
from game.jobs import outbox_delivery, table_turns
from game.models import Pairing, RatedGame, Table, Tournament
from game.services.blocking_table import BlockingTable
from game.table import commands
from game.table.entries import Acted, Settings
from tests.support.community import club_of
from tests.support.family import JSON, Member
from tests.support.games import Game
from tests.support.in_process import FakeClock

pytestmark = pytest.mark.usefixtures("fresh_site")


class Event:
    def __init__(self, players=4, count=2, size=2, start=True, **settings):
        self.club, *self.members = club_of(*(f"Player {n}" for n in range(players)))
        self.organizer, self.clock = self.members[0], FakeClock()
        self.made = entries.create(
            self.club, self.organizer.user, None, count, size, Settings(**settings)
        )
        for member in self.members:
            entries.join(self.made, member.user)
        if start:
            rounds.start(self.made, self.organizer.user, self.clock)

    def send(self, member, action, **form):
        return member.client.post(f"/tournaments/{self.made.code}/{action}", form)

    def seen_by(self, member):
        return member.client.get(f"/api/tournaments/{self.made.code}").json()

    @property
    def progress(self):
        return Tournament.objects.values_list("phase", "round").get()

    @property
    def tables(self):
        return list(Table.objects.filter(finished_at=None).order_by("pk"))

    def play(self, *tables):
        for table in tables or self.tables:
            games.play_on(table, games.MadeUpClock(self.clock.now() - timedelta(hours=1)))

    def wait(self, seconds, step=1):
        for _ in range(0, seconds, step):
            self.clock.skip(step)
            table_turns.play_overdue(self.clock)
            outbox_delivery.deliver_due(self.clock)
            rounds.seat_due(self.clock)


def test_it_takes_four_and_a_second_tap_on_start_seats_nobody_again():
    event = Event(players=3, start=False)
    assert "at least 4 players" in event.send(event.organizer, "start").text
    newcomer = Member("Li")
    newcomer.client.post(event.made.get_absolute_url())
    assert membership.of(event.club, newcomer.user.pk)
    assert event.send(newcomer, "start").status_code == 403
    for _ in range(2):
        event.send(event.organizer, "start")
    assert (event.progress, len(event.tables)) == (("playing", 1), 2)
    assert {event.seen_by(each)["your_table"] for each in event.members} == {
        t.code for t in event.tables
    }


def test_the_next_round_follows_a_break_and_the_last_seats_the_leaders_together(admin_client):
    event = Event(players=8, size=4)
    one, other = event.tables
    event.play(one)
    event.wait(12)
    assert event.progress == ("playing", 1)
    event.play(other)
    event.wait(5)
    leaders = {line["name"] for line in event.seen_by(event.organizer)["standings"][:4]}
    assert event.tables == []
    event.wait(7)
    rounds.go_on(event.made, event.clock)
    assert (event.progress, len(event.tables)) == (("playing", 2), 2)
    assert {seat.name for seat in event.tables[0].seats.all()} == leaders

    event.play()
    event.wait(1)
    final = event.seen_by(event.organizer)
    assert (final["phase"], sum(line["points"] for line in final["standings"])) == (
        "finished",
        8 * 2 * 60,
    )
    assert 'class="podium"' in Member("Li").client.get(f"/tournaments/{event.made.code}/tv").text
    page = admin_client.get(f"/admin/game/tournament/{event.made.pk}/change/").text
    assert ("Player 7" in page, event.made.code in page) == (True, False)


@pytest.mark.parametrize("time_limit", [{"clock": 60}, {"days": 1}], ids=["live", "slow"])
def test_with_nobody_there_it_ends_by_itself_and_nobody_scores(time_limit):
    event = Event(count=1, **time_limit)
    event.wait(*((10 * 86400, 43200) if "days" in time_limit else (60, 5)))
    final = event.seen_by(event.organizer)
    assert final["phase"] == "finished"
    assert {(line["points"], line["wins"]) for line in final["standings"]} == {(0, 0)}


def test_ending_a_round_scores_its_tables_and_a_second_tap_spares_the_next():
    event = Event()
    first = event.tables[0]
    under_way = BlockingTable(first)
    for _ in range(2):
        under_way.change(lambda context: Acted(context.state.turn, End()))
    event.send(event.organizer, "end-round", number=1)
    event.wait(12)
    event.send(event.organizer, "end-round", number=1)
    assert (event.progress, len(event.tables)) == (("playing", 2), 2)
    by_table = Pairing.objects.filter(round=1).values_list("table").annotate(Sum("points"))
    assert [points for _, points in by_table.order_by("table")] == [2 * 60, 0]
    assert {game.table for game in RatedGame.objects.all()} <= {first}


def test_the_organizer_ends_the_event_in_a_round_in_a_break_or_before_it_begins():
    for when in ("round", "break", "before"):
        event = Event(count=5, start=when != "before")
        if when == "break":
            event.play()
            event.wait(1)
        event.send(event.organizer, "end")
        event.wait(12)
        assert event.tables == []
        assert event.progress == ("finished", 0 if when == "before" else 1)
        Tournament.objects.all().delete()


def test_only_those_who_are_still_in_are_seated_again():
    event = Event(players=7, count=3)
    _, dropped, removed, deleted, merged, *_ = event.members
    event.play()
    event.send(dropped, "leave")
    membership.set_removed(event.club, membership.of(event.club, removed.user.pk).pk, True)
    assert event.send(removed, "join").status_code == 403
    lifecycle.delete(deleted.user)
    lifecycle.merge(merged.user, User.objects.create_user("account", name="Signed in"))
    event.send(Member("Late"), "join")
    event.wait(12)
    seated = {seat.name for table in event.tables for seat in table.seats.all()}
    assert seated == {"Player 0", "Player 5", "Player 6", "Signed in", "Late"}


def test_nobody_joins_in_the_last_round_or_past_the_limit(monkeypatch):
    event, late = Event(count=1), Member("Late")
    assert "no more rounds" in event.send(late, "join").text
    monkeypatch.setattr(entries, "MOST_PLAYERS", 4)
    assert "at most 4 players" in Event().send(late, "join").text
    assert not late.user.memberships.exists()


@pytest.mark.parametrize(
    "command",
    [
        commands.StopCommand(id="1"),
        commands.RematchCommand(id="1"),
        commands.HostCommand(id="1", seat=0),
    ],
    ids=["stop", "rematch", "host"],
)
def test_no_player_is_in_charge_of_a_table(command):
    table = Event().tables[0]
    for seat in table.seats.all():
        with pytest.raises(RefusedError):
            BlockingTable(table).submit(seat.user_id, command)


def test_the_rules_must_have_room_for_the_tables():
    club, rosa = club_of("Rosa")

    def create(**body):
        return rosa.client.post(f"/api/clubs/{club.code}/tournaments", body, JSON)

    too_many_cards = {"hand_size": 10}
    assert Rules(**too_many_cards).most_players < 6
    refused = (create(table_size=6, rules=too_many_cards), create(rounds=0), create(rounds=13))
    assert [answer.status_code for answer in refused] == [400] * 3
    form = {"table_size": 6, **too_many_cards}
    assert rosa.client.post(f"/c/{club.code}/tournaments", form).status_code == 400
    assert create().json() == create().json()
    assert Tournament.objects.get().table_settings.clock == 60


def test_ending_the_event_just_after_a_deal_leaves_the_standings_as_they_were():
    event = Event(count=3)
    event.play()
    event.wait(1)
    before = event.seen_by(event.organizer)["standings"]
    event.wait(11)
    event.send(event.organizer, "end")
    assert (event.progress, event.seen_by(event.organizer)["standings"]) == (
        ("finished", 2),
        before,
    )


def test_renewing_the_clubs_link_shuts_the_way_in_through_a_tournament():
    event, newcomer = Event(start=False), Member("Li")
    membership.renew_link(event.club, event.club.code)
    assert event.send(newcomer, "join").status_code == 404
    assert event.seen_by(event.members[1])["phase"] == "waiting"
    event.made.refresh_from_db()
    assert event.send(newcomer, "join").status_code == 302


def test_ending_an_unstarted_tournament_twice_calls_it_off_once():
    event = Event(start=False)
    # Both taps have found it before either has ended it.
    for _ in range(2):
        rounds.end(event.made, event.organizer.user, event.clock)
    assert event.send(event.organizer, "end").status_code == 302
    assert "called it off" in event.members[1].client.get(event.made.get_absolute_url()).text
    assert event.made.code not in event.organizer.client.get(event.club.get_absolute_url()).text


@pytest.mark.parametrize("how", ["is removed", "leaves the club", "is banned", "is deleted"])
def test_someone_who_can_no_longer_play_does_not_count_in_a_waiting_tournament(how):
    event = Event(start=False)
    user = event.members[3].user
    member = membership.of(event.club, user.pk)
    {
        "is removed": lambda: membership.set_removed(event.club, member.pk, True),
        "leaves the club": lambda: membership.leave(event.club, user),
        "is banned": lambda: lifecycle.ban(user),
        "is deleted": lambda: lifecycle.delete(user),
    }[how]()
    assert len(event.seen_by(event.organizer)["standings"]) == 3
    assert "3 players" in event.organizer.client.get(event.club.get_absolute_url()).text
    assert "It takes 4 players" in event.organizer.client.get(event.made.get_absolute_url()).text


def test_a_television_is_not_taken_to_the_table_of_the_player_whose_browser_it_is():
    game = Game("tournament")
    page = game.members[0].client.get(f"{game.tournament.get_absolute_url()}/tv").text
    assert "data-go" not in page
    assert 'data-feed="alerts"' not in page
