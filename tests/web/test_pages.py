import re

import pytest
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.test import Client
from django.utils.html import escape

from accounts.models import User
from game.engine.rules import Rules
from game.models import LogRow, Table
from game.store import log
from tests.support.stored import store
from tests.support.tables import PaperTable

pytestmark = pytest.mark.usefixtures("fresh_site")


@pytest.fixture
def table():
    table = store(PaperTable("human", "smart"), User.create_guest('<b>"Zoë"</b>'))
    Table.objects.update(code="CDF234")
    table.refresh_from_db()
    return table


@pytest.mark.parametrize(
    "typed",
    [
        "cdf234",
        " CDF 234 ",
        "cdf-234",
        "CDFZ34",
        "Join my game: cdf234!",
        "cdf–234.",
        "ＣＤＦ２３４",
        "http://192.168.1.5:8000/t/CDF234",
        "Join me! https://cards.example.org/t/cdf234/?utm=1#x",
    ],
)
def test_a_code_works_however_it_is_typed(client, table, typed):
    assert client.get("/join", {"code": typed}).url == "/t/CDF234"


@pytest.mark.parametrize(
    ("typed", "advice"), [("CDF235", "Check it"), ("<b>\0", "six letters"), ("", "six letters")]
)
def test_a_wrong_code_is_explained_and_kept(client, table, typed, advice):
    response = client.get("/join", {"code": typed})
    assert response.status_code == 404
    assert advice in response.text
    assert f'value="{escape(typed)}"' in response.text


def test_a_link_preview_takes_no_seat_and_makes_no_user(client, table):
    before = (User.objects.count(), LogRow.objects.count())
    assert client.head("/t/CDF234").status_code == 200
    page = client.get("/t/cdf234", follow=True).text

    assert (User.objects.count(), LogRow.objects.count()) == before
    assert not Session.objects.exists()
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["title"] == "Play Kings Corner with &lt;b&gt;&quot;Zoë&quot;&lt;/b&gt;, Rusty"
    assert tags["url"] == "http://testserver/t/CDF234"
    assert finders.find(tags["image"].removeprefix("http://testserver/static/"))


def test_play_the_computer_uses_the_choices_from_last_time(client):
    client.post(
        "/play/computer", {"opponents": 2, "level": "easy", "draw": "start", "pace": "fast"}
    )
    assert "2 opponents, level Easy" in client.get("/").text
    client.post("/play/computer")

    first, second = (log.rows(table.pk)[0].entry for table in Table.objects.all())
    assert first == second
    assert (second.seats, second.settings.rules) == (("human", "easy", "easy"), Rules(draw="start"))
    assert User.objects.count() == 1


def test_a_refused_form_keeps_what_was_entered(client):
    response = client.post("/play/friends", {"name": "Rosa", "scoring": "penalty", "target": 5000})
    assert response.status_code == 400
    for kept in ('value="Rosa"', 'value="5000"', "a whole number from 1 to 1000"):
        assert kept in response.text
    assert not User.objects.exists()


def test_the_home_page_lists_unfinished_games_with_your_turn_first(client):
    user = User.create_guest()
    papers = [PaperTable("human", "smart", rules=Rules(first="host")) for _ in range(3)]
    for paper in papers:
        paper.send(0, "start")
    papers[1].send(0, "end")
    papers[2].send(0, "leave")
    mine, theirs, _ = (store(paper, user) for paper in papers)
    store(PaperTable("human", "easy"))
    client.force_login(user)

    page = client.get("/").text
    assert re.findall(r'href="/t/(\w+)"', page) == [mine.code, theirs.code]
    assert page.count("Your turn") == 1


def test_becoming_a_guest_does_not_break_a_page_open_in_another_tab():
    client = Client(enforce_csrf_checks=True)
    form = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}
    assert [client.post("/play/computer", form).status_code for _ in range(2)] == [302, 302]
