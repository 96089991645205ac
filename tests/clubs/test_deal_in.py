"""Deal in everyone who is here, and inviting one member."""

from collections import defaultdict
from random import Random

import pytest

from accounts import lifecycle
from accounts.models import User
from game.features.clubs import activity, membership
from game.features.clubs.seating import even_tables
from game.features.notifications import push_delivery
from game.jobs import outbox_delivery
from game.models import Block, Table
from game.services import presence
from tests.live.test_feeds import shown, text
from tests.support.community import club_of
from tests.support.games import Game
from tests.support.in_process import FakeClock

pytestmark = pytest.mark.usefixtures("fresh_site")


@pytest.fixture
def arrive(monkeypatch):
    rooms = defaultdict(set)
    monkeypatch.setattr(presence, "source", lambda room: rooms)
    return lambda room, *members: rooms[room].update(each.user.pk for each in members)


def deal_in(member, club):
    return member.client.post(f"/c/{club.code}/deal-in", follow=True)


def invite(member, club, other):
    number = club.memberships.get(user=other.user).pk
    return member.client.post(f"/c/{club.code}/invite", {"number": number})


def seating(tables):
    return sorted(sorted(s.name for s in each.seats.all() if s.user_id) for each in tables)


@pytest.mark.parametrize(
    ("people", "most", "sizes"),
    [(1, 6, []), (6, 6, [6]), (7, 6, [4, 3]), (13, 6, [5, 4, 4]), (5, 2, [2, 2]), (4, 3, [2, 2])],
)
def test_tables_are_few_and_even(people, most, sizes):
    assert [len(table) for table in even_tables(range(people), most, {})] == sizes


def test_whatever_the_blocks_nobody_sits_twice_alone_or_with_someone_blocked():
    luck = Random(1)
    for _ in range(300):
        people, most, apart = range(luck.randint(2, 20)), luck.randint(2, 6), defaultdict(set)
        for one, other in (luck.sample(people, 2) for _ in range(luck.randint(0, 8))):
            apart[one].add(other)
            apart[other].add(one)
        tables = even_tables(people, most, apart)
        seated = [person for table in tables for person in table]
        assert len(seated) == len(set(seated))
        for table in tables:
            assert max(2, max(map(len, tables)) - 1) <= len(table) <= most
            assert not any(apart[person].intersection(table) for person in table)


def test_everyone_here_is_seated_once_and_taken_or_called_there(arrive, push_service, settings):
    settings.PUSH_ORIGINS = [push_service.origin]
    club, *here, elsewhere, away = club_of(*"ABCDEFGH")
    phones = [each.subscribe(push_service) for each in (here[1], elsewhere, away)]
    arrive(activity.room_of(club), *here)
    arrive("site", elsewhere)
    reached = [deal_in(each, club).request["PATH_INFO"] for each in (here[0], here[0], here[1])]

    tables = seating(Table.objects.all())
    assert sorted(map(len, tables)) == [3, 4]
    assert sorted(tables[0] + tables[1]) == list("ABCDEFG")
    assert reached[0] == reached[1] == here[0].user.seats.get(number=0).table.get_absolute_url()
    assert f'"{reached[2]}" data-go' in shown(f"club-games/{club.code}", here[1]).html
    assert text("alerts", elsewhere).startswith("Your table is ready")
    assert text("alerts", away) == ""
    for job in outbox_delivery.deliver_due, push_delivery.send_due:
        job(FakeClock())
    assert [phone.titles for phone in phones] == [[], ["Your table is ready"], []]


def test_nobody_is_seated_who_is_playing_live_or_was_removed(arrive, time_machine):
    club, rosa, slow, gave_up, gave_up_too, live, opponent, alone, removed = club_of(
        "Rosa", "Slow", "Gave up", "Gave up too", "Live", "Opponent", "Alone", "Removed"
    )
    Game("own", members=[gave_up, gave_up_too], days=None)
    arrive(Game("own", members=[live, opponent], days=None).table.pk, live)
    arrive(Game("own", 1, "easy", members=[alone], days=None).table.pk, alone)
    arrive(Game("own", members=[slow, removed], days=1).table.pk, slow, removed)
    arrive(activity.room_of(club), gave_up, opponent)
    membership.set_removed(club, club.memberships.get(user=removed.user).pk, removed=True)
    time_machine.move_to(rosa.user.date_joined)
    time_machine.shift(300)
    deal_in(rosa, club)
    assert seating(club.tables.all()) == [["Gave up", "Rosa", "Slow"]]


def test_a_tournaments_players_are_left_to_it_between_its_rounds(arrive):
    game = Game("tournament", days=None)
    Table.objects.update(finished_at=game.clock.now())
    arrive("site", *game.members)
    assert "You are playing in a tournament" in deal_in(game.members[0], game.club).text


def test_a_block_keeps_two_apart(arrive):
    club, rosa, sam, *others = club_of("Rosa", "Sam", "Li", "Omar")
    Block.objects.create(user=sam.user, other=rosa.user)
    arrive("site", sam)
    assert "Nobody else here is free" in deal_in(rosa, club).text
    assert invite(rosa, club, sam).status_code == 404
    arrive("site", *others)
    deal_in(rosa, club)
    assert Table.objects.count() == 2
    assert rosa.user.seats.get().table != sam.user.seats.get().table


def test_tapping_members_invites_only_them_once_and_to_one_table(push_service, settings):
    settings.PUSH_ORIGINS = [push_service.origin]
    club, rosa, sam, li, omar = club_of("Rosa", "Sam", "Li", "Omar")
    phones = [each.subscribe(push_service) for each in (sam, li, omar)]
    for member in sam, sam, li:
        link = invite(rosa, club, member).url
        for job in outbox_delivery.deliver_due, push_delivery.send_due:
            job(FakeClock())
    asked = "Rosa invites you to a game"
    assert seating(Table.objects.all()) == [["Rosa"]]
    assert [phone.titles for phone in phones] == [[asked], [asked], []]
    assert [asked in text("alerts", each) for each in (sam, li)] == [True, True]
    assert text("alerts", omar) == ""
    assert "You are invited" in text(f"club-games/{club.code}", sam)
    assert rosa.client.get(link).context["page"]["club"]["invited"] == ["Sam", "Li"]
    assert rosa.client.post(f"/c/{club.code}/games").url != link


def test_an_invitation_follows_a_guest_into_their_account():
    club, rosa, sam, li = club_of("Rosa", "Sam", "Li")
    invite(rosa, club, sam)
    account = User.objects.create_user("sam", name="Sam")
    lifecycle.merge(sam.user, account)
    sam.user = account
    assert "Rosa invites you to a game" in text("alerts", sam)
    assert text("alerts", li) == ""


def test_a_removed_member_is_no_longer_shown_as_invited():
    club, rosa, sam = club_of("Rosa", "Sam")
    invite(rosa, club, sam)
    assert activity.still_to_come(club.tables.get()) == ["Sam"]
    membership.set_removed(club, membership.of(club, sam.user.pk).pk, True)
    assert activity.still_to_come(club.tables.get()) == []
