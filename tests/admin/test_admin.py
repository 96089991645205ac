import re
from datetime import UTC, datetime, timedelta
from itertools import chain

import pytest
from django.utils import timezone

from accounts.models import User
from game.admin import health
from game.common.public_address import OBSERVED
from game.engine.cards import full_name
from game.engine.rules import Rules
from game.models import ServiceStatus, Table
from game.store import checkpoints
from tests.support.stored import store
from tests.support.tables import PaperTable

pytestmark = pytest.mark.usefixtures("fresh_site")

SECRET = "the-shuffle-secret"


@pytest.fixture
def paper():
    """One round played, and the second begun."""
    paper = PaperTable("human", "smart", secret=SECRET, rules=Rules(scoring="penalty", target=99))
    paper.send(0, "start")
    while paper.state.phase == "playing":
        if not paper.step_by_itself():
            paper.send(0, paper.frame(0)["legal"][0])
    paper.send(0, "next")
    paper.run_computers()
    paper.send(0, "end")
    return paper


@pytest.fixture
def table(paper):
    return store(paper, User.create_guest("<b>ليلى</b>"))


def round_page(table, number):
    return f"/admin/game/table/{table.pk}/change/?round={number}"


def test_an_unfinished_round_shows_no_hand_and_no_secret(admin_client, paper, table):
    position = paper.state.match.position
    hidden = [*chain(*position.hands), *position.stock]
    for path in ("/admin/", "/admin/game/table/", round_page(table, 2)):
        page = admin_client.get(path).text
        assert SECRET not in page
        assert [c for c in hidden if re.search(rf"\b{c}\b|{full_name(c)}", page)] == []
        assert "<b>" not in page
        assert "<bdi>&lt;b&gt;ليلى&lt;/b&gt;</bdi>" in page
        assert f'href="/t/{table.code}?stay"' in page
    assert "drew a card" in page


def test_a_finished_round_shows_its_score_its_log_and_the_hands(admin_client, paper, table):
    page = admin_client.get(round_page(table, 1)).text
    scores = re.search(r'(?s)aria-label="Round 1".*?</tr>', page)[0]
    points = re.findall(r"<td>(?:<strong>)?(\d+)", scores)
    assert tuple(map(int, points)) == paper.state.match.results[0].points
    assert table.rounds.get(number=1).replay_url in scores
    assert "went out." in page
    assert "reaches 99" in page
    left = max(checkpoints.end_of_round(table.pk, 1).match.position.hands)
    assert f'data-cards="{" ".join(left)}"' in page
    for asked in ("", "99", "two", "9" * 5000):
        assert "<h2>Round 2</h2>" in admin_client.get(round_page(table, asked)).text


@pytest.mark.parametrize(
    "query",
    [
        "table/?secret__startswith=t",
        "table/?secret=x",
        "table/?log__entry__deck__0=AS",
        "report/?table__secret__gte=a",
    ],
)
def test_filters_cannot_be_used_to_guess_hidden_cards(admin_client, table, query):
    assert admin_client.get(f"/admin/game/{query}").status_code == 400


def test_tables_can_be_searched_and_filtered(admin_client, table):
    other = store(PaperTable("human", "easy"))

    def found(model, **query):
        return list(admin_client.get(f"/admin/game/{model}/", query).context["cl"].result_list)

    assert found("table", q="ليلى") == found("table", status__exact="playing") == [table]
    assert found("table", q=f"http://localhost/t/{other.code.lower()}") == [other]
    assert found("table", q="Easy") == [other]
    assert found("table", scoring="single", created_at__gte="2020-01-01 00:00+00:00") == [other]


def test_a_name_that_looks_like_a_code_is_found(admin_client):
    table = store(PaperTable("human", "easy"), User.create_guest("MJ 2999"))
    found = admin_client.get("/admin/game/table/", {"q": "MJ 2999"}).context["cl"].result_list
    assert list(found) == [table]


def test_game_records_are_read_only(admin_client, table):
    for path in ("add", f"{table.pk}/change", f"{table.pk}/delete"):
        assert admin_client.post(f"/admin/game/table/{path}/", {"post": "yes"}).status_code == 403


def test_a_guest_cannot_open_the_admin(client):
    client.post("/play/computer")
    assert client.get("/admin/game/table/").url.startswith("/admin/login/")
    sign_in = client.get("/admin/login/").text
    assert "Log in" in sign_in
    assert "guest-" not in sign_in


def test_deleting_a_user_ends_the_game_they_played_alone(
    admin_client, table, django_capture_on_commit_callbacks
):
    user = table.seats.get(number=0).user
    with django_capture_on_commit_callbacks(execute=True):
        admin_client.post(f"/admin/accounts/user/{user.pk}/delete/", {"post": "yes"})
    table.refresh_from_db()
    assert (table.status, [seat.user for seat in table.seats.all()]) == ("abandoned", [None, None])


def test_the_overview_charts_the_games_of_each_day(admin_client, table):
    for days in (0, 3, 3, 45):
        Table.objects.filter(pk=store(PaperTable("human", "easy")).pk).update(
            dealt_at=timezone.now() - timedelta(days=days)
        )
    page = admin_client.get("/admin/")
    assert [bar.games for bar in page.context["chart"]] == [0] * 26 + [2, 0, 0, 2]
    assert page.context["now"].resting == 1


def test_an_admin_can_set_a_forgotten_password(admin_client, client):
    user = User.objects.create_user("rosa", password="forgotten")
    new = {"new_password1": "a new password", "new_password2": "a new password"}
    admin_client.post(f"/admin/accounts/user/{user.pk}/password/", new)
    assert client.post("/sign-in", {"username": "rosa", "password": "a new password"}).url == "/"


def test_only_registered_people_create_tables_once_the_admin_says_so(admin_client, client):
    token = client.post("/api/guests", {"name": "Bot"}, "application/json").json()["token"]
    admin_client.get("/admin/game/sitesettings/")
    admin_client.post("/admin/game/sitesettings/1/change/", {"registered_only": "on"})

    for path in ("/play/computer", "/play/friends"):
        refused = client.post(path, {"name": "Rosa"}, follow=True)
        assert "only people with an account can start a game" in refused.text
    body, bearer = {"seats": ["human", "easy"]}, {"Authorization": f"Bearer {token}"}
    assert client.post("/api/tables", body, "application/json", headers=bearer).status_code == 403
    assert not Table.objects.exists()
    assert admin_client.post("/play/computer").url.startswith("/t/")


def test_the_list_of_tables_shows_who_won(admin_client):
    paper = PaperTable("human", "smart")
    paper.send(0, "start")
    store(paper.play_round(), User.create_guest("Rosa"))
    (winner,) = [("Rosa", "Rusty")[seat] for seat in paper.state.winners]
    assert f'field-result"><bdi>{winner}</bdi> won' in admin_client.get("/admin/game/table/").text


def test_staff_find_the_admin_from_home_and_see_only_what_a_host_needs(
    admin_client, admin_user, client
):
    client.post("/play/computer")
    assert ["/admin/" in each.get("/").text for each in (admin_client, client)] == [True, False]
    assert "Groups" not in admin_client.get("/admin/").text


def test_the_first_page_says_what_works_and_what_to_do(admin_client, settings, monkeypatch):
    def verdicts():
        return [check.verdict for check in health.checks().values()]

    assert verdicts() == ["Off", "Not tried yet", "Off", "Off"]
    page = admin_client.get("/admin/").text
    assert ("No trouble with the site." in page, "Backups" in page) == (True, False)
    settings.PUBLIC_URL, settings.SENDS_EMAIL = "https://cards.example.org", True
    assert verdicts() == ["Not tried yet"] * 4

    monkeypatch.setattr(OBSERVED, "last_visit", timezone.now())
    for name in ("backup", "push", "mail"):
        ServiceStatus.record(name)
    assert verdicts() == ["Working"] * 4

    monkeypatch.setattr(OBSERVED, "tunnel_problem", "Sign in.")
    ServiceStatus.objects.update(tried_at=timezone.now() - timedelta(days=3))
    for name in ("push", "mail"):
        ServiceStatus.record(name, "<b>Refused</b>")
    assert verdicts() == ["Failing"] * 4
    page = admin_client.get("/admin/").text
    assert (page.count(": Failing."), "No trouble" in page, "<b>" in page) == (4, False, False)
    page = admin_client.get("/admin/hosting/").text
    assert (page.count(">Failing<"), "<b>" in page) == (4, False)


def test_times_are_in_the_admins_zone(admin_client, table):
    Table.objects.update(created_at=datetime(2026, 1, 2, 3, tzinfo=UTC))
    admin_client.cookies["kings_corner_zone"] = "America/Los_Angeles"
    assert "Jan. 1, 2026, 7 p.m." in admin_client.get("/admin/game/table/").text
