import csv
import io
import re

import pytest
from django.contrib.contenttypes.models import ContentType
from django.test import Client

from accounts import lifecycle
from accounts.models import User
from game.common import limits
from game.common.errors import RefusedError
from game.common.faces import default_face
from game.engine.rules import Rules
from game.features.clubs import membership, standings
from game.models import Club, Table
from game.services.blocking_table import BlockingTable
from game.store import load_table
from game.table.commands import ListCommand
from tests.support.community import club_of, played
from tests.support.family import JSON, Family, Member
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site")

FACE = default_face(0)


def act(member, club, action, number=0):
    return member.client.post(f"/c/{club.code}/{action}", {"number": number})


def names(club):
    return [member.user.name for member in club.members]


def test_a_newcomer_starts_a_club_and_another_joins_by_its_link_with_no_sign_up():
    rosa, sam = Client(), Client()
    form = {"club_name": "  Sunday   cards\n", "name": "Rosa", "face": FACE}
    link = rosa.post("/clubs/new", form).url
    assert rosa.post("/clubs/new", form).url == link
    rosa.post(f"{link}/chat", {"text": "Our secret", "key": "1"})

    outside = sam.get(link.lower() + "/", follow=True).text
    assert ("Sunday cards" in outside, "Rosa" in outside, "Our secret" in outside) == (
        True,
        False,
        False,
    )
    assert sam.post(link, {"name": " ", "face": FACE}).status_code == 400
    for _ in range(2):
        assert "Our secret" in sam.post(link, {"name": "Sam", "face": FACE}, follow=True).text
    assert names(Club.objects.get()) == ["Rosa", "Sam"]
    assert link in sam.get("/").text
    assert Client().get("/join", {"code": f"Come! https://cards.example{link}."}).url == link


def test_a_name_that_is_too_long_is_refused_and_nothing_typed_is_lost(client):
    answer = client.post("/clubs/new", {"club_name": "x" * 200, "name": "Rosa", "face": FACE})
    assert (answer.status_code, 'value="Rosa"' in answer.text, Club.objects.count()) == (
        400,
        True,
        0,
    )


def test_chat_is_said_once_stays_text_and_is_unread_for_whoever_was_away():
    club, rosa, sam = club_of("Rosa", "Sam")
    for key in "112":
        rosa.client.post(f"/c/{club.code}/chat", {"text": "<b>Hi</b>", "key": key})
    assert (
        rosa.client.post(f"/c/{club.code}/chat", {"text": "x" * 999, "key": "3"}).status_code == 400
    )
    assert "2 new messages" in sam.client.get("/").text
    assert sam.client.get(f"/c/{club.code}").text.count("&lt;b&gt;Hi") == 2
    assert "new message" not in sam.client.get("/").text


def test_new_game_has_the_usual_rules_and_tells_those_who_are_away_once(
    push_service, settings, present
):
    settings.PUSH_ORIGINS = [push_service.origin]
    family = Family(3, service=push_service, deal=False)
    rosa, sam, li = family.members
    club = membership.create(rosa.user, None, "Sunday cards")
    for member in (sam, li):
        membership.join(club, member.user)
    family.wait(minutes=1)
    family.take_titles()
    rosa.client.post(f"/c/{club.code}/rules", {"scoring": "chips"})
    family.clock.skip(-60)
    present.add(li.user.pk)

    (link,) = {sam.client.post(f"/c/{club.code}/games").url for _ in range(2)}
    slow = sam.client.post(f"/c/{club.code}/games", {"when": "days"}).url
    family.wait(seconds=5)
    assert family.take_titles() == [["Sam has started a game"] * 2, [], []]
    assert [(table.scoring, table.days) for table in club.tables.order_by("pk")] == [
        ("chips", None),
        ("chips", 3),
    ]
    page = rosa.client.get(f"/c/{club.code}").text
    assert (link in page, slow in page) == (True, True)


def test_a_clubs_table_is_never_listed_and_does_not_give_away_the_clubs_link():
    club, rosa = club_of("Rosa")
    link = rosa.client.post(f"/c/{club.code}/games").url
    with pytest.raises(RefusedError, match="can’t be listed"):
        BlockingTable(club.tables.get()).submit(rosa.user.pk, ListCommand(id="1"))
    assert club.code in rosa.client.get(link).text
    assert club.code not in Member("Sam").client.get(link).text


def test_standings_count_places_among_people_once_and_seasons_keep_their_winners():
    club, rosa, sam = club_of("Rosa", "Sam")
    played([rosa], "easy", club=club)
    assert act(rosa, club, "season", 1).status_code == 400
    played([rosa, sam], "easy", club=club)
    first = standings.of_this_season(club)
    assert sum(line.points for line in first) == 120

    for _ in range(2):
        act(rosa, club, "season", 1)
    club.refresh_from_db()
    played([rosa, sam], club=club)
    (stored,) = standings.of_past_seasons(club).values()
    assert [(line.user, line.place) for line in stored] == [(s.user, s.place) for s in first]
    assert [line.games for line in standings.of_this_season(club)] == [1, 1]
    assert [line.games for line in standings.of_all_time(club)] == [2, 2]
    assert "Past winners" in sam.client.get(f"/c/{club.code}/standings").text


def test_names_stay_text_in_the_spreadsheet():
    club, *members = club_of("=1+1", "@José", "1/2", 'A", B')
    played(members, club=club)
    text = members[1].client.get(f"/c/{club.code}/standings.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["Name"] for row in rows} == {"'=1+1", "'@José", "'1/2", 'A", B'}
    assert [row["Season"] for row in rows] == ["1"] * 4 + ["All time"] * 4


def test_the_organizer_removes_a_member_renews_the_link_and_passes_the_role_on():
    club, rosa, sam, li = club_of("Rosa", "Sam", "Li")
    _, sams, lis = (member.pk for member in club.members)
    old = club.get_absolute_url()
    act(rosa, club, "remove", lis)
    assert [li.client.post(old).status_code, li.client.get(f"{old}/chat").status_code] == [403, 403]

    (new,) = {act(rosa, club, "renew").url for _ in range(2)}
    assert sam.client.get(old).url == new != old
    assert [each.get(old).status_code for each in (li.client, Client())] == [404, 404]

    act(rosa, club, "organizer", sams)
    assert act(rosa, club, "allow", lis).status_code == 403
    act(sam, club, "allow", lis)
    assert names(club) == ["Sam", "Rosa", "Li"]


def test_an_organizer_cannot_touch_another_clubs_members():
    (club, rosa), (other, *_) = club_of("Rosa"), club_of("Sam", "Li")
    for action in ("remove", "organizer"):
        act(rosa, club, action, other.members[1].pk)
    assert (names(club), names(other)) == (["Rosa"], ["Sam", "Li"])


@pytest.mark.parametrize("how", ["leaves", "is deleted", "is banned"])
def test_a_club_always_has_an_organizer(how):
    club, rosa, sam = club_of("Rosa", "Sam")
    played([rosa, sam], club=club)
    {
        "leaves": lambda: act(rosa, club, "leave"),
        "is deleted": lambda: lifecycle.delete(rosa.user),
        "is banned": lambda: lifecycle.ban(rosa.user),
    }[how]()
    assert sam.client.get(f"/c/{club.code}/manage").status_code == 200
    assert "Rosa" not in sam.client.get(f"/c/{club.code}").text


def test_a_guest_who_signs_in_keeps_the_club_the_role_and_the_results():
    club, rosa, sam = club_of("Rosa", "Sam")
    played([rosa, sam], club=club)
    account = User.objects.create_user("rosa", name="Rosa M")
    membership.join(club, account)
    lifecycle.merge(rosa.user, account)
    assert names(club) == ["Rosa M", "Sam"]
    assert {line.shown_name for line in standings.of_this_season(club)} == {"Rosa M", "Sam"}


def test_a_rematch_keeps_its_chat_and_the_group_becomes_a_club_with_its_tally():
    family = Family(days=None, rules={"jokers": True})
    family.send(1, "chat", text="Again?")
    for _ in range(2):
        family.play_to_the_end()
        family.send(0, "rematch")
        family.table = Table.objects.get(previous=family.table)
        family.send(0, "start")
    assert [line.text for line in load_table.activity(family.table.pk, 1).chat] == ["Again?"]

    path = f"/t/{family.table.code}/club"
    assert Member("Li").client.post(path).status_code == 403
    (link,) = {member.client.post(path).url for member in family.members}
    club = Club.objects.get()
    tally = {seat.name: seat.wins for seat in family.table.seats.all()}
    assert {line.shown_name: line.wins for line in standings.of_this_season(club)} == tally
    assert family.state.kind == "club"
    assert club.usual_settings.rules == Rules(first="host", jokers=True)
    assert "Again?" in family.members[0].client.get(link).text

    family.play_to_the_end()
    family.run_jobs()
    assert [line.games for line in standings.of_this_season(club)] == [3, 3]


def test_limits_are_refused_in_words(monkeypatch, settings):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    club, rosa, _ = club_of("Rosa", "Sam")
    full = Member("Li").client.post(f"/api/clubs/{club.code}/join", {}, JSON).json()
    assert full == {"code": "table_full", "message": "A club can have at most 2 members."}

    made = [rosa.client.post("/api/clubs", {"name": f"Club {n}"}, JSON) for n in range(20)]
    assert [answer.status_code for answer in made] == [201] * 19 + [400]
    assert made[-1].json()["message"] == "You can be in at most 20 clubs."

    settings.RATE_LIMITS = True
    answers = [
        act(rosa, club, "allow").status_code for _ in range(limits.CLUB_AND_LOBBY_CHANGES.most + 1)
    ]
    assert answers[-2:] == [302, 429]


def test_the_admin_sees_clubs_but_not_their_links_and_can_delete_one(admin_client):
    club, *members = club_of("<b>Rosa", "Sam")
    table = played(members, club=club)
    members[0].client.post(f"/c/{club.code}/chat", {"text": "<b>Hi", "key": "1"})
    for path in ("club/", f"club/{club.pk}/change/", "club/?q=hi"):
        page = admin_client.get(f"/admin/game/{path}").text
        assert ("Sunday cards" in page, club.code in page, "<b>" in page) == (True, False, False)
    view_on_site = f"/admin/r/{ContentType.objects.get_for_model(club).pk}/{club.pk}/"
    assert view_on_site not in admin_client.get(f"/admin/game/club/{club.pk}/change/").text
    assert admin_client.get(view_on_site).status_code == 404
    assert admin_client.get("/admin/game/club/?code__startswith=A").status_code == 400
    admin_client.post(f"/admin/game/club/{club.pk}/delete/", {"post": "yes"})
    assert (Club.objects.count(), Table.objects.get()) == (0, table)


def test_letting_an_earlier_member_back_does_not_hand_them_the_club():
    club, rosa, _, li = club_of("Rosa", "Sam", "Li")
    sams = club.members[1].pk
    act(rosa, club, "remove", sams)
    act(rosa, club, "leave")
    act(li, club, "allow", sams)
    assert names(club) == ["Li", "Sam"]


def test_someone_who_has_only_sat_down_cannot_take_the_table_for_a_club():
    family = Family(deal=False)
    assert family.members[1].client.post(f"/t/{family.table.code}/club").status_code == 403


def test_a_removed_member_can_neither_open_nor_join_the_clubs_games():
    family = Family(days=None)
    family.play_to_the_end()
    rosa = family.members[0]
    rosa.client.post(f"/t/{family.table.code}/club")
    club = Club.objects.get()
    act(rosa, club, "remove", club.members[1].pk)
    with pytest.raises(RefusedError, match="removed you"):
        family.send(1, "rematch")
    rosa.client.post(f"/c/{club.code}/games")
    family.table = club.tables.latest("pk")
    with pytest.raises(RefusedError, match="removed you"):
        family.send(1, "sit")


def test_anothers_rematch_does_not_seat_a_removed_member():
    game = Game("club", 3)
    game.finish(winner=0)
    game.remove_from_club(1)
    game.send(0, "rematch")
    seated = Table.objects.get(previous=game.table).seats.exclude(user=None)
    assert [seat.user for seat in seated] == [game.members[0].user, game.members[2].user]


def test_a_removed_member_loses_their_seat_in_a_waiting_room_and_the_role_of_host():
    game = Game("club", deal=False)
    membership.pass_the_role(game.club, game.club.members[1].pk)
    game.remove_from_club(0)
    assert (game.state.people, game.state.host) == ([1], 1)


def test_a_member_who_is_removed_while_sitting_down_is_not_dealt_in():
    game = Game("club", deal=False)
    game.club.memberships.filter(user=game.members[1].user).update(removed=True)
    with pytest.raises(RefusedError, match="Sam can’t play at this table"):
        game.send(0, "start")


@pytest.mark.parametrize("how", ["leaves", "is removed", "is deleted"])
def test_a_past_season_is_the_same_whatever_becomes_of_its_winner(how):
    game = Game("club")
    game.finish(winner=1)
    (rosa, sam), club = game.members, game.club
    act(rosa, club, "season", 1)
    {
        "leaves": lambda: act(sam, club, "leave"),
        "is removed": lambda: game.remove_from_club(1),
        "is deleted": lambda: lifecycle.delete(sam.user),
    }[how]()
    winner = "Someone" if how == "is deleted" else "Sam"
    sheet = rosa.client.get(f"/c/{club.code}/standings.csv").text
    assert f'"1",1,"{winner}",1,1,72.0\r\n"1",2,"Rosa",1,0,48.0' in sheet
    past = rosa.client.get(f"/c/{club.code}/standings").text.partition("Past winners")[2]
    assert re.findall("<bdi>(.*?)</bdi>", past) == [winner]


def test_a_new_season_crowns_whoever_led_the_standings_and_not_a_removed_member():
    game = Game("club")
    game.finish(winner=1)
    game.remove_from_club(1)
    act(game.members[0], game.club, "season", 1)
    assert [line.shown_name for line in game.club.past_standings.filter(place=1)] == ["Rosa"]


def test_two_members_with_one_name_are_told_apart_on_every_page():
    club, *members = club_of("Rosa", "Bob", "bob")
    played(members, club=club)
    members[2].client.post(f"/c/{club.code}/chat", {"text": "Hi", "key": "1"})
    for page in ("", "/standings", "/standings.csv", "/manage", "/chat"):
        assert "bob 2" in members[0].client.get(f"/c/{club.code}{page}").text


@pytest.mark.parametrize("whose", ["the club's", "the table's"])
def test_new_game_does_not_reopen_a_table_whose_rules_are_no_longer_the_usual_ones(whose):
    club, rosa = club_of("Rosa")
    first = rosa.client.post(f"/c/{club.code}/games").url
    page = f"/c/{club.code}" if whose == "the club's" else first
    assert rosa.client.post(f"{page}/rules", {"jokers": "true"}).status_code == 302
    assert rosa.client.post(f"/c/{club.code}/games").url != first


def test_a_guest_with_a_club_but_no_games_is_asked_about_it_on_signing_in():
    club, rosa = club_of("Rosa")
    account = User.objects.create_user("rosa", password="a long password")
    assert "Was that you?" in rosa.client.get("/sign-in").text
    assert "Was that you?" not in Member("Li").client.get("/sign-in").text
    form = {"username": "rosa", "password": "a long password", "bring_games": "yes"}
    rosa.client.post("/sign-in", form)
    assert [member.user for member in club.members] == [account]


def test_namesakes_keep_their_numbers_when_a_seasons_winner_leaves():
    game = Game("club", members=[Member("Bob"), Member("Bob")])
    game.finish(winner=0)
    for action in ("season", "leave"):
        act(game.members[0], game.club, action, 1)
    sheet = game.members[1].client.get(f"/c/{game.club.code}/standings.csv").text
    assert '"1",1,"Bob",1,1,72.0\r\n"1",2,"Bob 2",1,0,48.0' in sheet
