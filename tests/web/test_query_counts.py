"""How many queries the busy pages, their feeds and a move make. More is slower for everyone."""

from datetime import UTC
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.engine.view import view
from game.features.clubs import activity, membership
from game.services import feeds
from game.services.blocking_table import BlockingTable
from game.table.entries import Acted
from tests.support.community import club_of
from tests.support.family import Family, Member
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site")

PAGES = {
    "/": 17,
    "/t/{table}": 8,
    "/t/{table}/tv": 4,
    "/c/{club}": 15,
    "/tournaments/{event}": 12,
    "/lobby": 9,
    "/tournaments/{event}/tv": 8,
    "/api/tables": 6,
    "/api/tournaments/{event}": 7,
}
FEEDS = {
    "alerts": 4,
    "own-games/1": 4,
    "own-clubs": 3,
    "lobby": 4,
    "club/{club}": 4,
    "club-games/{club}": 6,
    "club-members/{club}": 4,
    "club-chat/{club}": 5,
    "standings/{event}": 5,
    "entry/{event}": 5,
}


def queries_of(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return len(queries)


@pytest.mark.parametrize("size", [1, 4])
def test_the_busy_pages_and_their_feeds_whatever_their_size(size):
    game = Game("tournament")
    codes = {"table": game.table.code, "club": game.club.code, "event": game.tournament.code}
    rosa = game.members[0]
    for number in range(size):
        membership.join(game.club, Member("Li").user)
        activity.say(game.club, game.members[1].user, "Hello", str(number))
        game.members[1].client.post(f"/c/{game.club.code}/games", {"when": "days" * (number % 2)})
        rosa.client.post("/play/computer")
    reader = feeds.Reader(rosa.user.pk, "en", UTC, "http://testserver", game.table.code)

    def visit(path):
        assert rosa.client.get(path.format(**codes)).status_code == 200

    def render(feed):
        assert feeds.render(feed.format(**codes), [reader])[reader].html

    for path in PAGES:
        visit(path)
    assert {path: queries_of(partial(visit, path)) for path in PAGES} == PAGES
    assert {feed: queries_of(partial(render, feed)) for feed in FEEDS} == FEEDS


@pytest.mark.parametrize("size", [1, 4])
def test_a_clubs_boards_and_invitations_are_one_query_each_however_many(size):
    club, rosa, *others = club_of("Rosa", *"ABCD")
    for other in others[:size]:
        Game("club", members=[other, Member("Li")], club=club, days=None)
        activity.invite(club, other.user, None, club.members[0].pk)
    visit = partial(rosa.client.get, club.get_absolute_url())
    assert visit().text.count("small-piles") == size
    assert queries_of(visit) == PAGES["/c/{club}"] + 2 - 1  # It has no tournament to count.


def test_a_play_is_one_query_and_the_end_of_a_turn_is_five():
    family = Family(days=None)
    table = BlockingTable(family.table, family.clock)
    play, *_, end = view(table.state.match, 0).legal
    assert queries_of(lambda: table.change(lambda _: Acted(0, play))) == 1
    assert queries_of(lambda: table.change(lambda _: Acted(0, end))) == 5
