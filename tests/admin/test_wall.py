"""The small live tables on the admin's first page."""

import re
from datetime import UTC
from itertools import chain

import msgspec
import pytest

from accounts.models import User
from game.admin import wall
from game.common import news
from game.engine.view import view
from game.models import Table
from game.services import feeds, presence, small_tables
from game.services.feeds import Reader
from game.table.commands import SubscribeCommand
from game.table.policy import POLICIES
from tests.support.family import Family, Member
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site")


def promote(member):
    User.objects.filter(pk=member.user.pk).update(is_staff=True, is_superuser=True)
    return member


def pushed(member, feed="wall/1/"):
    reader = Reader(member and member.user.pk, "en", UTC, "http://testserver")
    return feeds.render(feed, [reader])[reader]


def cards_in(html):
    return set(" ".join(re.findall('data-cards="(.*?)"', html)).split())


def codes_in(html):
    return re.findall(r'/change/">(\w{6})<', html)


@pytest.fixture
def admin():
    return promote(Member("Admin"))


@pytest.mark.parametrize("kind", POLICIES)
def test_an_admin_who_is_playing_sees_the_piles_and_no_hand(kind):
    game = Game(kind)
    position, page = game.state.match.position, f"/admin/game/table/{game.table.pk}/change/"
    player, hidden = promote(game.members[0]), {*chain(*position.hands), *position.stock}
    on_the_table = set(chain(*game.frame(0)["piles"].values()))
    for html in (
        pushed(player, wall.Choice(1, game.table.code).feed).html,
        player.client.get(page).text,
    ):
        assert cards_in(html) >= set(game.frame(0)["piles"]["N"][-1:])
        assert cards_in(html) <= on_the_table
        assert hidden.isdisjoint(re.findall(r"\w+", re.sub("<svg.*?</svg>", "", html)))
        assert game.table.secret not in html


def test_the_daily_deals_cards_are_covered_until_the_admin_has_played_it(admin):
    other = Game("daily")
    other.finish()
    playing = Game("daily")
    pages = ["/admin/", *(f"/admin/game/table/{g.table.pk}/change/" for g in (other, playing))]

    def shown():
        pushes = [pushed(admin).html, pushed(admin, f"board/{other.table.pk}").html]
        return [*pushes, *(admin.client.get(path).text for path in pages)]

    assert [(cards_in(html), " played the " in html) for html in shown()] == [(set(), False)] * 5
    assert admin.client.get(other.table.rounds.get().replay_url).status_code == 403
    Game("daily", members=[admin]).finish()
    assert all(map(cards_in, shown()))


def test_every_change_to_a_table_on_the_wall_is_announced_and_shown(admin, monkeypatch):
    family, announced = Family(2), set()
    rosa, sam = family.members
    monkeypatch.setattr(news, "announce", lambda *topics: announced.update(topics))

    def play_one_card():
        legal = view(family.state.match, 0).legal
        family.send(0, msgspec.to_builtins(legal[0]))
        assert family.state.turn == 0

    for change in (
        play_one_card,
        family.play_turn,
        lambda: rosa.client.post("/account", {"name": "Rose"}),
        lambda: rosa.client.post("/account", {"name": "Rose", "face": "unicorn"}),
        lambda: sam.client.post("/account/delete"),
        family.play_to_the_end,
    ):
        before = pushed(admin)
        announced.clear()
        change()
        after = pushed(admin)
        assert (after.html != before.html, bool(before.topics & announced)) == (True, True)
        small_tables._read.cache_clear()
        assert pushed(admin).html == after.html
    assert "Nobody is playing" in after.html
    assert family.table.rounds.get().replay_url in pushed(admin, "now").html


def test_it_says_whose_turn_it_is_and_who_is_away(admin, present):
    family = Family(2, "easy")
    present.add(family.members[0].user.pk)
    (small,) = small_tables.seen_by(admin.user.pk, [family.table])
    assert [(each.is_awaited, each.is_away) for each in small.players] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_it_is_paged_with_open_games_first_and_can_be_searched(admin, monkeypatch):
    family = Family(2)
    first = family.table
    codes = [family.open_another_table().code for _ in range(wall.TABLES_ON_A_PAGE)][::-1]
    Family(1, "easy", deal=False)
    family.members[1] = Member("<b>ليلى")
    last = family.open_another_table().code
    monkeypatch.setattr(presence, "source", lambda room: {first.pk: {1}})

    def found(**query):
        page = admin.client.get("/admin/", query).text
        (feed,) = set(re.findall('data-feed="(wall/.*?)"', page))
        msgspec.convert({"id": "1", "feeds": [feed]}, SubscribeCommand)
        assert (codes_in(pushed(admin, feed).html), "<b>ل" in page) == (codes_in(page), False)
        return codes_in(page)

    assert found() == found(page="x") == found(page="0") == [first.code, last, *codes[:-2]]
    assert found(page=2) == found(page=99) == codes[-2:]
    assert found(q=" <B>ليلى\n") == [last]
    link = f"https://a-rather-long-name.example.org/t/{codes[3].lower()}"
    assert found(q=link) == found(q=codes[3]) == [codes[3]]
    assert found(q="🂡" * 500) == found(q="Easy") == []


def test_it_is_only_for_staff_who_may_view_tables(admin):
    table = Family(2).table
    for feed in ("wall/1/", f"board/{table.pk}"):
        assert pushed(admin, feed).html
        assert (pushed(None, feed).html, pushed(Member("Eve"), feed).html) == (None, None)
    for feed in ("wall/1/_w", "wall/1/A", "board/x", "board/" + "9" * 99):
        assert pushed(admin, feed).html is None
    User.objects.update(is_superuser=False)
    assert pushed(admin).html is None


def test_a_table_that_has_not_changed_is_not_read_again(admin, django_assert_num_queries):
    family = Family(2)
    for _ in range(5):
        family.open_another_table()
    assert len(codes_in(pushed(admin).html)) == Table.objects.count()
    with django_assert_num_queries(4):
        pushed(admin)
