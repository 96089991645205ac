"""Input as people really give it."""

import unicodedata
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ImproperlyConfigured

from accounts.models import User
from config import environment
from config.databases import database_settings
from game.common.codes import read_code
from game.engine.choosing import read_form
from game.features.daily import puzzle_streaks
from game.web.rule_links import read_link
from tests.support.family import Member
from tests.support.games import Game


@pytest.mark.parametrize(
    "typed",
    [
        "Code:FFRPMF",
        "Table code: FFR PMF",
        "try FFR PMF thx",
        "f-f-r p.m.f\n",
        "Join us (https://cards.example.org/t/ffrpmf).",
        "ＦＦＲＰＭＦ",
    ],
)
def test_a_code_is_found_in_what_was_typed(typed):
    assert read_code(typed) == "FFRPMF"


def test_every_link_and_code_survives_its_sentence(fresh_site):
    game = Game("tournament")
    client = game.members[0].client
    for made in game.club, game.tournament, game.table:
        path, code = made.get_absolute_url(), made.code
        for stuck in (".", ").", "%C2%BB", "%20"):
            assert client.get(path + stuck, follow=True).request["PATH_INFO"] == path
        for typed in (
            f"Code:{code}",
            f"code: {code[:3]} {code[3:].lower()}.",
            f"At http://x{path}!",
        ):
            assert client.get("/join", {"code": typed}).url == path
    assert client.get("/learn.?a=b").url == "/learn?a=b"
    assert client.get("/%2Fexample.org.").url == "/%2Fexample.org"


@pytest.mark.parametrize(("typed", "meant"), [("1.000", 1000), ("1,000", 1000), (" ５0", 50)])
def test_a_target_is_read_as_it_was_meant(typed, meant):
    assert read_form({"scoring": "penalty", "target": typed}, 2).target == meant
    assert read_link(f"scoring:penalty,target:{typed},jokers:true").target == meant


@pytest.mark.parametrize("stored", ["NFC", "NFD", "registered"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
def test_a_password_matches_however_its_accents_are_written(fresh_site, client, stored, typed):
    def spelled(form):
        return unicodedata.normalize(form, "crème brûlée")

    if stored == "registered":
        twice = dict.fromkeys(("password1", "password2"), spelled("NFD"))
        Member("Zoé").client.post("/register", {"name": "Zoé", "username": "zoe", **twice})
    else:
        User.objects.create(username="zoe", password=make_password(spelled(stored)))
    for password, status in ("creme brulee", 200), (spelled(typed), 302):
        assert (
            client.post("/sign-in", {"username": "zoe", "password": password}).status_code == status
        )


@pytest.mark.parametrize(("language", "end"), [("en", ",72.0"), ("de", ";72,0"), ("fr", ";72,0")])
def test_the_standings_open_in_the_readers_spreadsheet(fresh_site, language, end):
    game = Game("club")
    game.finish(winner=0)
    path = f"{game.club.get_absolute_url()}/standings.csv"
    lines = (
        game.members[0].client.get(path, headers={"Accept-Language": language}).text.splitlines()
    )
    assert lines[1].endswith(end)
    assert lines[0].count(end[0]) == 5


@pytest.mark.parametrize(("last_zone", "days"), [("Australia/Sydney", 3), ("America/Vancouver", 1)])
def test_a_date_that_is_lost_to_travel_breaks_no_streak(db, last_zone, days):
    user = User.create_guest()
    for day, hour, zone in (16, 20, "US/Pacific"), (17, 20, "US/Pacific"), (19, 10, last_zone):
        with time_machine.travel(datetime(2027, 3, day, hour, tzinfo=ZoneInfo(zone))):
            today = date(2027, 3, day)
            puzzle_streaks.note_solved(user.pk, today, today, ZoneInfo(zone))
            streak = puzzle_streaks.streak(user, today)
    assert streak == days


@pytest.mark.parametrize("password", ["Secret#pw", "Secret/p?w", "Secret@p:w", "Secret[ü] w"])
def test_a_password_in_a_url_needs_no_escaping(tmp_path, password):
    database = database_settings(f"postgres://me:{password}@db:5432/games", tmp_path)
    assert (database["PASSWORD"], database["HOST"], database["NAME"]) == (password, "db", "games")
    mail = environment.read_email_url(f"smtp+tls://me@example.org:{password}@mail:587")
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("me@example.org", password)


def test_an_escaped_password_and_a_query_are_read_as_before(tmp_path):
    database = database_settings("postgres://me:a%23b@db/games?application_name=a@b", tmp_path)
    assert (database["PASSWORD"], database["OPTIONS"]["application_name"]) == ("a#b", "a@b")


@pytest.mark.parametrize("url", ["smtp://me:Secret#pw", "me:Secret@mail", "smtp://a@b:Secret"])
def test_a_url_that_cannot_be_read_is_not_quoted(url):
    with pytest.raises(ImproperlyConfigured, match="KINGS_CORNER_EMAIL_URL") as refused:
        environment.read_email_url(url)
    assert "Secret" not in str(refused.value)


@pytest.mark.parametrize(
    "typed", ["Table code: FFR PMF, 7:45", "FFR PMF 7PM", "code ffr pmf thx", "ffrpmf 233445"]
)
def test_what_follows_a_code_is_not_taken_for_part_of_it(typed):
    assert read_code(typed) == "FFRPMF"


@pytest.mark.parametrize(
    "url", ["postgres://h/n?user=me@corp&password=pw", "postgres://u:pw@h1,h2/n?options=a@b"]
)
def test_an_at_sign_in_a_urls_query_is_left_alone(url):
    assert environment.with_escaped_password(url, "DATABASE_URL") == url
