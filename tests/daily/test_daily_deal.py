import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import lifecycle
from game.computer import levels
from game.engine.actions import End
from game.engine.view import view
from game.features.daily import deals
from game.features.ratings import updates
from game.models import DailyTry, Table
from game.services.blocking_table import BlockingTable
from game.table import autoplay
from game.table.entries import Acted
from tests.support.family import Member

pytestmark = pytest.mark.usefixtures("fresh_site")


@pytest.fixture(autouse=True)
def travel(monkeypatch, settings):
    settings.SECRET_KEY = "the same deals in every run"

    def travel(**later):
        now = datetime(2030, 5, 10, 3, tzinfo=UTC) + timedelta(**later)
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)

    travel()
    return travel


def begin(member):
    return Table.objects.get(code=member.client.post("/daily/play").url[3:])


def position(table):
    return BlockingTable(table).context().state.match.position


def play(table, level=None):
    """As that computer would, or else by passing."""

    def decide(context):
        state = context.state
        if state.turn == 0:
            return Acted(0, levels.choose(level, view(state.match, 0)) if level else End())
        return autoplay.next_entry(state, context.secret)

    loaded = BlockingTable(table)
    while loaded.change(decide):
        pass
    return table.rounds.get()


def listed(member, path="/daily"):
    return re.findall(r"(?s)<bdi>(\w+)</bdi>\s*<small>(\w+)", member.client.get(path).text)


def test_everyone_gets_the_same_cards_once_and_others_on_their_next_day(travel):
    rosa, sam, li = map(Member, ("Rosa", "Sam", "Li"))
    li.client.cookies["kings_corner_zone"] = "America/Los_Angeles"
    first = begin(rosa)
    assert begin(rosa) == first
    assert position(begin(sam)) == position(first) != position(begin(li))
    assert first.replay_key != begin(sam).replay_key
    play(first)
    assert rosa.client.post("/daily/play").url == "/daily"
    travel(hours=5)
    assert position(begin(li)) == position(begin(sam))
    assert Table.objects.count() == 4


def test_the_cards_are_hidden_until_one_has_played_or_the_day_is_over_everywhere(travel):
    rosa, sam, li = map(Member, ("Rosa", "Sam", "Li"))
    table = begin(rosa)
    replay = play(table).replay_url
    paths = [f"/t/{table.code}{end}" for end in ("", "/deals", "/rounds/1")]
    paths += [replay, f"{replay}/turns/0", f"/join?code={table.code}"]

    def may_see(client):
        answers = [*map(client.get, paths), client.post(f"{replay}/again", {"seat": 0})]
        (verdict,) = {answer.status_code != 403 for answer in answers}
        assert verdict or client.get(f"{replay}/review").status_code == 403
        assert (replay in client.get("/daily/2030-05-10").text) == verdict
        return verdict

    unfinished = begin(sam)
    begin(li)
    assert [may_see(each) for each in (rosa.client, sam.client, Client())] == [True, False, False]
    play(unfinished)
    assert may_see(sam.client)
    travel(hours=32, minutes=59)
    assert not may_see(Client())
    travel(hours=33)
    assert (may_see(Client()), may_see(li.client)) == (True, False)


def test_results_are_in_order_and_giving_up_uses_the_try():
    rosa, sam, li = map(Member, ("Rosa", "Sam", "Li"))
    li.client.post(f"/t/{begin(li).code}/clear")
    play(begin(rosa))
    play(begin(sam), "expert")
    assert listed(rosa) == [("Sam", "Won"), ("You", "Lost"), ("Li", "Did")]
    assert "Smart: 1 out of 3" in rosa.client.get("/daily").text
    assert li.client.post("/daily/play").url == "/daily"
    assert "Won by" in sam.client.get("/").text
    lifecycle.ban(sam.user)
    assert listed(rosa) == [("You", "Lost"), ("Li", "Did")]


def test_of_a_guests_try_and_their_accounts_the_first_counts():
    guest, account = Member("Guest"), Member("Rosa")
    first, second = begin(guest), begin(account)
    play(first)
    play(second, "wily")
    lifecycle.merge(guest.user, account.user)
    assert [(each.user, each.table) for each in DailyTry.objects.all()] == [(account.user, first)]
    assert Client().get(second.get_absolute_url()).status_code == 403


def test_no_days_deal_is_over_in_the_first_turns(travel):
    rosa = Member("Rosa")
    for days in range(8):
        travel(days=days)
        table = play(begin(rosa), "smart").table
        assert table.log.filter(entry__action__type="end").count() >= deals.FEWEST_TURNS


def test_a_deal_tried_again_is_as_hidden_as_the_days_own():
    rosa = Member("Rosa")
    again = rosa.client.post(f"{play(begin(rosa)).replay_url}/again", {"seat": 1}).url
    assert rosa.client.get(again).context["page"]["dailyUrl"] is None
    assert (Client().get(again).status_code, len(listed(rosa))) == (403, 1)


def test_a_try_that_could_have_seen_the_cards_gets_no_place_and_no_try_is_rated(travel):
    guest, account, late = Member("Guest"), Member("Rosa"), Member("Li")
    unfinished, finished, slow = begin(account), begin(guest), begin(late)
    play(finished)
    lifecycle.merge(guest.user, account.user)
    play(unfinished, "expert")
    travel(days=2)
    play(slow, "expert")
    slow.outcomes.update(settled_at=timezone.now())
    assert listed(account, "/daily/2030-05-10") == [("You", "Lost"), ("Li", "Did")]
    assert updates.rebuild() == 0


@pytest.mark.parametrize(
    ("day", "status"), [("9999-12-31", 404), ("0001-01-01", 200), ("2030-05-11", 200)]
)
def test_a_day_at_either_end_of_the_calendar_is_no_error(client, day, status):
    assert client.get(f"/daily/{day}").status_code == status
