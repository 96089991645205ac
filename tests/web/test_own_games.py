"""The home page and the API list what needs a player first."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.models import PeriodicJob, Seat, Table
from game.practice import puzzles
from game.services import account_changes, cleanup, presence
from game.views.api import tables
from tests.support.family import JSON, Family, Member

pytestmark = pytest.mark.usefixtures("fresh_site")

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


def in_order(member):
    """The codes of the games on the home page, with "buttons" where those are."""
    found = re.findall(r'href="/t/(\w+)|class="start"', member.client.get("/").text)
    return [code or "buttons" for code in found]


def test_the_home_page_leads_with_turns_by_deadline_and_then_unseen_results():
    family = Family()
    rosa, finished = family.members[0], family.table
    family.play_to_the_end()
    later, sooner = family.open_another_table(days=7), family.open_another_table(days=2)
    theirs = family.open_another_table()
    family.play_turn()
    codes = [each.code for each in (sooner, later, finished, theirs)]
    assert in_order(rosa) == ["buttons", *codes]
    assert "Sam’s turn" in rosa.client.get("/").text

    family.table = finished
    family.look(0, version=family.state.version - 1)
    assert finished.code in in_order(rosa)
    family.look(0)
    assert finished.code not in in_order(rosa)
    assert finished.code in in_order(family.members[1])


def test_a_live_game_comes_before_slow_ones_while_someone_sits_there_waiting(monkeypatch):
    family = Family(days=None)
    (rosa, sam), live = family.members, family.table
    slow = [family.open_another_table(days=7) for _ in range(5)]
    assert in_order(rosa)[1] == slow[0].code
    monkeypatch.setattr(presence, "users_at", lambda _: {sam.user.pk})
    assert in_order(rosa)[1:3] == [live.code, slow[0].code]


def shown(member):
    """The status of the game under the buttons, if there is one, and those of the rest."""
    context = member.client.get("/").context
    urgent = context["urgent"] and str(context["urgent"].status)
    return urgent, [str(game.status) for game in context["games"]]


def test_one_game_leads_and_the_rest_are_a_short_list_with_boards_and_faces_but_no_codes():
    family = Family()
    tables = [family.table, *(family.open_another_table(days=7) for _ in range(6))]
    rosa = family.members[0]
    assert shown(rosa) == ("Your turn", ["Your turn"] * 4)
    page = rosa.client.get("/").text
    assert (page.count('class="small-piles"'), page.count('class="row-faces"')) == (5, 5)
    words = re.sub(r'(href|action)="[^"]*"', "", page)
    assert not [table for table in tables if table.code in words]
    assert len(rosa.client.get("/?page=2").context["games"]) == 2


def test_a_game_says_that_it_waits_for_a_deal_or_the_next_round_or_is_paused(monkeypatch):
    family = Family(deal=False, days=None, rules={"scoring": "penalty", "target": 500})
    rosa, sam = family.members
    assert (shown(rosa), shown(sam)) == (("Waiting for your deal", []), (None, ["Not dealt"]))
    family.send(0, "start")
    assert shown(rosa) == ("Paused on your turn", [])
    assert shown(sam) == (None, ["Paused, with nobody there"])
    monkeypatch.setattr(presence, "users_at", lambda _: {sam.user.pk})
    assert (shown(rosa), shown(sam)) == (("Your turn", []), (None, ["Rosa’s turn"]))
    family.play_until(lambda state: state.phase == "scored")
    family.send(1, "next")
    assert shown(rosa) == ("Waiting for your Next round", [])
    assert shown(sam) == (None, ["In play"])


def test_a_slow_game_that_everyone_has_let_lapse_says_that_it_is_paused():
    family = Family(rules={"scoring": "penalty", "target": 500})
    family.wait(days=20)
    assert family.state.is_resting
    assert shown(family.members[1]) == ("Paused until you come back", [])


@pytest.mark.parametrize("ending", ["read", "cleared", "old", "rematch"])
def test_chat_after_the_end_brings_a_game_back_for_a_while(ending):
    family = Family()
    rosa, sam = family.members
    family.play_to_the_end()
    Table.objects.update(finished_at=timezone.now() - timedelta(days=30))
    family.look(0)
    family.look(1)
    assert in_order(rosa) == ["buttons"]
    family.send(1, "chat", text="Good game")
    assert "1 new message" in rosa.client.get("/").text
    assert in_order(sam) == ["buttons"]
    if ending == "read":
        family.look(0, line=10**9)
    elif ending == "cleared":
        rosa.client.post(f"/t/{family.table.code}/clear")
    elif ending == "old":
        family.table.chat.update(created_at=timezone.now() - timedelta(days=8))
    else:
        family.send(1, "rematch")
    assert family.table.code not in in_order(rosa)


def test_the_groups_link_shows_a_missed_result_before_the_rematch():
    family = Family()
    family.play_to_the_end()
    family.send(0, "rematch")
    link, sam = family.table.get_absolute_url(), family.members[1].client
    assert sam.get(link).status_code == 200
    sam.post(f"{link}/clear")
    assert sam.get(link).url == family.table.successor.get_absolute_url()


def test_chat_is_unread_until_it_is_read_on_some_device():
    family = Family()
    for text in ("Hello", "Anyone there?"):
        family.send(1, "chat", text=text)
    family.send(1, "nudge", seat=0)
    rosa, sam = (member.client for member in family.members)
    assert ("2 new messages" in rosa.get("/").text, "new message" in sam.get("/").text) == (1, 0)
    family.look(0, line=10**20)
    family.look(0, line=0)
    assert "new message" not in rosa.get("/").text
    family.send(1, "chat", text="Good")
    assert "1 new message" in rosa.get("/").text


def test_only_a_seats_owner_can_say_that_it_has_looked():
    family = Family()
    answer = Member("Li").client.post(f"/api/tables/{family.table.code}/seen", {"version": 3}, JSON)
    assert (answer.json(), family.table.seats.filter(seen_version__gt=0).count()) == ({}, 0)


def test_the_api_lists_the_callers_tables_newest_first_a_page_at_a_time(monkeypatch):
    monkeypatch.setattr(tables, "PAGE_SIZE", 3)
    family = Family()
    family.play_to_the_end()
    family.open_another_table(days=None, rules={"scoring": "penalty", "target": 500})
    family.play_until(lambda state: state.phase == "scored")
    family.open_another_table(deal=False)
    newest = family.open_another_table(days=2)
    Family()

    client = family.members[0].client
    first = client.get("/api/tables").json()
    second = client.get(first["next"]).json()
    listed = [(each["phase"], each["your_turn"]) for each in first["tables"] + second["tables"]]
    assert listed == [("playing", True), ("waiting", False), ("scored", False), ("finished", False)]
    assert (first["tables"][0]["code"], second["next"]) == (newest.code, None)
    assert datetime.fromisoformat(first["tables"][0]["deadline"]) == family.state.deadline
    assert client.get("/api/tables?only=waiting").json()["tables"] == first["tables"][:1]
    assert client.get("/api/tables?page=3").status_code == 404
    assert Client().get("/api/tables").status_code == 401


@pytest.mark.parametrize(
    "given", [{"days": 4}, {"days": 0}, {"days": "3"}, {"days": 1, "clock": 30}]
)
def test_days_are_one_of_four_and_never_with_a_clock(given):
    body = {"seats": ["human", "human"], **given}
    refused = Member("Rosa").client.post("/api/tables", body, JSON)
    assert (refused.status_code, "days" in refused.json()["message"]) == (400, True)


@pytest.mark.parametrize(
    ("zone", "day"),
    [("America/Los_Angeles", 30), ("Pacific/Auckland", 31), ("../../etc/passwd", 31)],
)
def test_today_is_the_visitors_own(client, monkeypatch, zone, day):
    now = datetime(2026, 12, 31, 1, tzinfo=UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    client.cookies["kings_corner_zone"] = zone
    shown = client.get("/puzzles").context["page"]["puzzle"]["number"]
    assert shown == puzzles.number_for(now.date().replace(day=day))


def test_a_site_added_to_an_iphones_home_screen_keeps_its_player_by_a_link_that_works_once():
    family = Family()
    safari, installed = family.members[0].client, Client()
    assert safari.get("/manifest.webmanifest").json()["start_url"] == "/"
    start = safari.get("/manifest.webmanifest", headers={"User-Agent": IPHONE}).json()["start_url"]
    assert "Continue as <bdi>Rosa" in installed.get(start).text
    assert family.table.code not in installed.get("/").text

    sam = family.members[1].client
    assert "With <bdi>Rosa" in sam.post(start, follow=True).text
    assert "With <bdi>Sam" in installed.post(start, follow=True).text
    assert "With <bdi>Sam" in installed.get(start, follow=True).text
    for link in (start, f"{start}x"):
        assert family.table.code not in Client().post(link, follow=True).text


def test_deleting_an_account_with_very_many_games_answers_at_once_and_a_job_goes_on(monkeypatch):
    monkeypatch.setattr(account_changes, "MOST_GIVEN_UP_AT_ONCE", 2)
    family = Family()
    for _ in range(4):
        family.open_another_table()
    leaver = family.members[0]
    assert leaver.client.post("/account/delete").status_code == 302
    seats = Seat.objects.filter(number=0).order_by("table")
    assert list(seats.values_list("left", "name")) == [(False, "")] * 3 + [(True, "")] * 2
    assert PeriodicJob.objects.get(name="tidy").due_at <= timezone.now()
    cleanup.tidy()
    assert set(seats.values_list("left", "user")) == {(True, None)}


def test_muted_lines_are_not_new_even_if_they_come_later():
    family = Family(3)
    rosa, sam, _ = family.members
    family.look(0, muted=[sam.user.pk])
    family.look(0)
    for number in (1, 1, 2):
        family.send(number, "chat", text="Hello!")
    assert "1 new message" in rosa.client.get("/").text
    assert "2 new messages" in family.members[2].client.get("/").text
    family.look(0, muted=[])
    assert "3 new messages" in rosa.client.get("/").text
