"""Whatever changes what a feed shows is announced under one of that feed's topics."""

import re
from datetime import UTC

import pytest
from django.utils.timezone import localdate

from accounts.models import User
from game.common import news
from game.features.clubs import membership
from game.features.tournaments import entries
from game.models import Club, SiteSettings, Table, Tournament
from game.services import feeds
from game.services.feeds import Reader
from tests.support.family import Family, Member
from tests.support.games import Game

pytestmark = pytest.mark.usefixtures("fresh_site")


def shown(feed, member, table=""):
    reader = Reader(member and member.user.pk, "en", UTC, "http://testserver", table)
    return feeds.render(feed, [reader])[reader]


def text(feed, member, table=""):
    return " ".join(re.sub("<.*?>|×", " ", shown(feed, member, table).html).split())


@pytest.fixture
def announced(monkeypatch):
    topics = set()
    monkeypatch.setattr(news, "announce", lambda *more: topics.update(more))
    return topics


def test_no_change_goes_unannounced(announced):
    family = Family(4, deal=False)
    rosa, sam, li, omar = people = family.members
    club = membership.create(rosa.user, None, "Sunday cards")
    watched = ["alerts", "own-games/1", "own-clubs", "lobby"]
    watched += [f"club{part}/{club.code}" for part in ("", "-games", "-members", "-chat")]

    def everything():
        found = {(feed, each): shown(feed, each) for feed in watched for each in (rosa, sam)}
        # Times pass without news.
        return {
            key: (re.sub(r"(now|\w+\s\w+ ago)</", "", r.html or ""), r) for key, r in found.items()
        }

    def post(member, path, **form):
        def change():
            assert member.client.post(path, form).status_code in (200, 204, 302), path

        change.__name__ = path
        return change

    def at_the_newest_table(change):
        family.table = Table.objects.latest("pk")
        change()

    def open_a_tournament():
        event = entries.create(club, rosa.user, None, 2, 2, membership.USUAL)
        watched.extend([f"standings/{event.code}", f"entry/{event.code}"])
        return event

    def changes():
        path = club.get_absolute_url()
        yield lambda: family.send(0, "start")
        yield lambda: family.send(0, "chat", text="Hello")
        yield lambda: family.look(1, line=10**6)
        yield family.play_turn
        yield family.play_to_the_end
        yield lambda: family.look(1)
        yield lambda: family.send(1, "rematch")
        yield lambda: at_the_newest_table(lambda: family.send(0, "leave"))
        for member in people[1:]:
            yield post(member, path)
        yield post(rosa, f"{path}/chat", text="Anyone?", key="1")
        yield post(sam, "/account", name="Samuel")
        yield post(rosa, f"{path}/manage", club_name="Monday cards")
        yield post(rosa, f"{path}/rules", scoring="single", first="host", hand_size="4")
        yield post(rosa, f"{path}/call", call_link="meet.example.com/a")
        yield post(rosa, f"{path}/night", day=localdate(), time="19:00", repeats="weekly")
        yield post(rosa, f"{path}/night", call_off="")
        for member in rosa, sam:
            yield post(li, f"{path}/invite", number=club.memberships.get(user=member.user).pk)
        yield post(rosa, f"{path}/games")
        yield lambda: at_the_newest_table(lambda: family.send(1, "sit"))
        yield lambda: family.send(0, "start")
        yield family.play_to_the_end
        yield post(rosa, f"{path}/season", number="1")
        yield open_a_tournament
        event = Tournament.objects.get().get_absolute_url()
        for member in people:
            yield post(member, event)
        yield post(rosa, f"{event}/start")
        yield post(sam, f"{event}/leave")
        yield post(rosa, f"{event}/end-round", number="1")
        yield post(rosa, f"{event}/end")
        yield lambda: family.open_another_table(deal=False)
        yield lambda: family.send(0, "list")
        yield post(rosa, f"{path}/renew")
        number = club.memberships.get(user=sam.user).pk
        yield post(rosa, f"{path}/remove", number=number)
        yield post(rosa, f"{path}/allow", number=number)
        yield post(rosa, f"{path}/organizer", number=number)
        yield post(li, f"{path}/leave")
        yield post(omar, "/account/delete")

    before = everything()
    for number, change in enumerate(changes()):
        announced.clear()
        change()
        heard, after = set(announced), everything()
        changed = [key for key in before if before[key][0] != after[key][0]]
        assert changed, (number, change.__name__)
        for key in changed:
            # A page that was refused has been reloaded, and follows nothing.
            assert not before[key][0] or before[key][1].topics & heard, (
                number,
                change.__name__,
                key,
            )
        before = everything()


def test_a_clubs_feeds_are_for_its_members_and_an_old_link_leads_only_them_to_the_new():
    game, outsider = Game("tournament"), Member("Eve")
    club, event, member = game.club.code, game.tournament.code, game.members[0]
    for part in "", "-games", "-members", "-chat":
        assert [shown(f"club{part}/{club}", each).html for each in (outsider, None)] == [None] * 2
    assert club not in shown(f"entry/{event}", outsider).html
    assert game.table.code not in shown(f"entry/{event}", outsider).html

    membership.renew_link(game.club, club)
    assert Club.objects.get().code in shown(f"club/{club}", member).html
    for feed in f"standings/{event}", f"entry/{event}":
        assert shown(feed, member).html
        assert shown(feed, outsider).html is None


def test_only_an_admin_gets_the_admins_figures_and_nobody_a_closed_lobby():
    rosa = Member("Rosa")
    SiteSettings.objects.create(lobby=False)
    assert [shown(feed, rosa).html for feed in ("now", "lobby", "nothing", "club/X")] == [None] * 4
    User.objects.update(is_staff=True, is_superuser=True)
    assert "Players online" in text("now", rosa)


def test_a_turn_is_an_alert_everywhere_but_at_its_own_table():
    family = Family(days=None)
    rosa, sam = family.members
    assert text("alerts", rosa) == "Your turn Kings Corner with Sam."
    assert text("alerts", rosa, family.table.code) == ""
    assert text("alerts", sam) == ""


def test_a_game_against_the_computer_or_one_that_was_left_long_ago_is_no_alert(time_machine):
    assert text("alerts", Family(1, "smart", days=None).members[0]) == ""
    rosa, _ = Family(days=None).members
    time_machine.move_to(rosa.user.date_joined)
    time_machine.shift(3600)
    assert text("alerts", rosa) == ""


def test_a_rematch_and_a_clubs_new_game_are_alerts_for_those_who_are_wanted():
    game = Game("club")
    rosa, sam = game.members[:2]
    game.play_to_the_end()
    game.send(0, "rematch")
    assert text("alerts", rosa) == ""
    assert text("alerts", sam).startswith("Rosa wants a rematch")
    assert text("alerts", sam, game.table.code) == ""
    sam.client.post(f"/c/{game.club.code}/games")
    assert text("alerts", rosa) == "Sam has started a game Come and take a seat in Sunday cards."


@pytest.mark.parametrize("days", [None, 1])
def test_only_a_live_tournament_takes_its_entrants_from_wherever_they_are(days):
    game = Game("tournament", days=days)
    assert ("data-go" in shown("alerts", game.members[0]).html) == (days is None)
