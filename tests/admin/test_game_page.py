"""The admin's pages for a game and a club, where each part takes its own permission."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from game.models import ChatLine, ClubChatLine, Inspection
from game.web import admin_chat
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site")

PARTS = {
    "board": 'id="board"',
    "people": "<h2>People</h2>",
    "plays": "Every play",
    "chat": "Pickles",
    "removal": "Remove this line",
    "inspections": "the-inspector",
}


def staff(*permissions):
    user, client = User.objects.create(username="-".join(permissions), is_staff=True), Client()
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(user)
    return client


def listed(client, model, **query):
    return list(client.get(f"/admin/game/{model}/", query).context["cl"].result_list)


@pytest.fixture
def game():
    game = Game("club")
    game.send(0, "chat", text="Pickles")
    game.members[0].client.post(f"/c/{game.club.code}/chat", {"text": "Pickles", "key": "1"})
    Inspection.objects.create(table=game.table, username="the-inspector", until=game.clock.now())
    return game


@pytest.mark.parametrize(
    ("permissions", "parts"),
    [
        ("view_table", "board people"),
        ("view_round", "board plays"),
        ("view_chatline", "chat"),
        ("view_chatline delete_chatline", "chat removal"),
        ("view_table delete_chatline", "board people"),
        ("view_inspection", "inspections"),
    ],
)
def test_each_permission_gives_its_own_part_of_a_game(game, permissions, parts):
    client, other, path = staff(*permissions.split()), Game("own").table, "/admin/game/table"
    page, sees_play = client.get(f"{path}/{game.table.pk}/change/").text, "board" in parts
    assert [name for name, mark in PARTS.items() if mark in page] == parts.split()
    assert ("Sam" in page, "Sam" in client.get(f"{path}/").text) == (sees_play, sees_play)
    assert f'href="{path}/"' in client.get("/admin/").text
    assert listed(client, "table") == [other] * sees_play + [game.table]
    assert client.get(f"{path}/{other.pk}/change/").status_code == (200 if sees_play else 404)
    assert listed(client, "table", q="pickle") == [game.table] * ("chat" in parts)
    if "inspections" not in parts:
        assert listed(client, "table", inspected="yes") == listed(client, "table")
    history = client.get(f"{path}/{game.table.pk}/history/")
    assert history.status_code == (200 if "people" in parts else 403)


def test_games_that_were_watched_with_all_hands_can_be_listed(game, admin_client):
    Game("own")
    assert listed(admin_client, "table", inspected="yes") == [game.table]


@pytest.mark.parametrize("permission", ["view_club", "view_clubchatline"])
def test_a_clubs_members_and_its_chat_take_their_own_permissions(game, permission):
    client, reads_chat = staff(permission), permission == "view_clubchatline"
    page = client.get(f"/admin/game/club/{game.club.pk}/change/").text
    assert ("Pickles" in page, "Sam" in page) == (reads_chat, not reads_chat)
    assert ("Sam" in client.get("/admin/game/club/").text) == (not reads_chat)
    assert listed(client, "club", q="pickle") == [game.club] * reads_chat
    assert (game.club.code in page, game.table.code in page) == (False, False)


@pytest.mark.parametrize(("model", "lines"), [("table", ChatLine), ("club", ClubChatLine)])
def test_a_line_is_removed_once_from_its_own_page_and_recorded(game, admin_client, model, lines):
    own, other = (f"/admin/game/{model}/{getattr(g, model).pk}" for g in (game, Game("club")))
    form, name = {"number": lines.objects.get().pk}, lines.__name__.lower()
    assert staff(f"view_{name}").post(f"{own}/remove-line/", form).status_code == 403
    assert admin_client.get(f"{own}/remove-line/", form).status_code == 405
    admin_client.post(f"{other}/remove-line/", form)
    admin_client.post(f"{own}/remove-line/", {"number": "x"})
    assert lines.objects.count() == 1

    moderator = staff(f"view_{name}", f"delete_{name}")
    for _ in range(2):
        assert moderator.post(f"{own}/remove-line/", form, follow=True).status_code == 200
    assert (lines.objects.count(), LogEntry.objects.count()) == (0, 1)
    page = admin_client.get(f"{own}/change/").text
    assert ("Removed a line of chat." in page, "Pickles" in page) == (True, False)


def test_an_old_line_of_a_long_chat_can_be_found(game, admin_client):
    said = {"table": game.table, "user": game.members[1].user, "text": "Hello"}
    more = range(admin_chat.LINES_ON_A_PAGE)
    ChatLine.objects.bulk_create(ChatLine(command=number, **said) for number in more)
    path = f"/admin/game/table/{game.table.pk}/change/"
    queries = {}, {"page": 2}, {"q": "pickle"}, {"q": "rosa"}
    assert ["Pickles" in admin_client.get(path, q).text for q in queries] == [False, *[True] * 3]
