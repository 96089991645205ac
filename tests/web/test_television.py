"""Getting a table onto a television."""

import pytest
from django.test import Client

from accounts.models import User
from game.common import limits
from game.models import Table
from tests.support.games import KINDS, Game

pytestmark = pytest.mark.usefixtures("fresh_site")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_table_can_be_shown_and_its_page_leads_to_no_other_game(kind):
    game = Game(kind)
    page = game.members[0].client.get(f"/t/{game.table.code}/tv")
    assert page.context["page"]["code"] == game.table.code
    assert 'data-feed="alerts"' not in page.text


def test_a_code_as_a_remote_types_it_leads_there_and_makes_no_guest():
    code, people = Game("own").table.code, User.objects.count()
    for address in ("/tv", "/Tv", "/TV/"):
        page = Client().get(address, {"code": f" {code[:3]} {code[3:]} ".lower()}, follow=True)
        assert (page.status_code, page.request["PATH_INFO"]) == (200, f"/t/{code}/tv")
    assert User.objects.count() == people


def test_a_tournaments_code_leads_to_its_standings():
    code = Game("tournament").tournament.code
    assert Client().get("/tv", {"code": code.lower()}).url == f"/tournaments/{code}/tv"


def test_the_first_code_shows_the_rematch_and_still_invites_to_the_first_link():
    game = Game("own")
    first = game.table
    game.advance(until=lambda state: False, winner=0)
    game.send(0, "rematch")
    page = Client().get(f"/t/{first.code}/tv").context["page"]
    assert page["code"] == Table.objects.get(first=first).code
    assert page["invite"]["url"].endswith(f"/t/{first.code}")


def test_a_wrong_code_is_kept_and_counts_towards_the_limit_on_guessing():
    code, client = Game("own").table.code, Client()
    for _ in range(limits.WRONG_CODES.most - 2):
        limits.WRONG_CODES.spend("127.0.0.1")
    for path in ("/tv?code=CCCCCC", "/t/CCCCCC/tv"):
        page = client.get(path)
        assert (page.status_code, 'value="CCCCCC"' in page.text) == (404, True)
    for path in (f"/tv?code={code}", f"/t/{code}/tv", f"/t/{code}"):
        assert client.get(path).status_code == 429
