"""The link to a family's own call: what is taken for one, and who gets it."""

import pytest

from game.common.call_links import clean_call_link
from game.common.errors import RefusedError
from game.features.clubs import membership
from game.models import Club, Table
from game.protocol.chat_and_presence_frames import company_frame
from game.services.blocking_table import BlockingTable
from game.table.decide import seats
from tests.support.family import Family, Member
from tests.support.games import Game

CALL = "https://meet.example.com/family"


@pytest.mark.parametrize(
    ("pasted", "link"),
    [
        (f" {CALL}\n", CALL),
        ("meet.example.com/family", CALL),
        ("HTTPS://Meet.Example.com:443/family", CALL),
        (f"Rosa is inviting you.\r\nJoin here:{CALL}.\r\nHelp: https://example.com/help", CALL),
        ("At 7 p.m., at (meet.example.com/family). Ask rosa@example.org", CALL),
        (f"Join now<{CALL}>", CALL),
        (f"{CALL}?pwd=a%2Bb.1#key=C_d", f"{CALL}?pwd=a%2Bb.1#key=C_d"),
        ("meet.example.com:8443/Größe", "https://meet.example.com:8443/Gr%C3%B6%C3%9Fe"),
        ("https://z\u043e\u043em.example/j/1", "https://xn--zm-fmca.example/j/1"),
        ("https://other.example\\@zoom.example/j", "https://other.example/@zoom.example/j"),
        (" \n", ""),
    ],
)
def test_a_link_is_taken_as_people_paste_it(pasted, link):
    assert clean_call_link(pasted) == link


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("http://meet.example.com/family", "must begin with https"),
        ("zoommtg://zoom.example/join", "must begin with https"),
        ("javascript:alert(1)", "no link"),
        ("javascript:a.b/c", "no link"),
        ("call me", "no link"),
        ("https://", "no link"),
        ("https://[oops/", "no link"),
        ("https://192.0.2.1/call", "no link"),
        ("https://zoom.example%2eother.example/", "no link"),
        ("https://zoom.example@other.example/j/1", "hides where it leads"),
        ("zoom.example:pass@other.example/j/1", "hides where it leads"),
        (f"{CALL}/{'x' * 2000}", "too long"),
        ("a." * 50_000, "too long"),
    ],
    ids=lambda value: value[:40],
)
def test_anything_else_is_refused_with_the_reason(pasted, reason):
    with pytest.raises(RefusedError) as refusal:
        clean_call_link(pasted)
    assert reason in str(refusal.value.message)


def call_at(table, member):
    call = company_frame(BlockingTable(table).context(member and member.user.pk)).call
    return call and call.url


def set_call(member, place, link=CALL):
    return member.client.post(f"{place.get_absolute_url()}/call", {"call_link": link})


@pytest.mark.usefixtures("fresh_site")
class TestWhoGetsIt:
    def test_a_tables_call_is_for_its_players_until_it_is_listed(self):
        family, watcher = Family(3, deal=False, days=None), Member("Eve")
        rosa, sam, li = family.members
        assert set_call(sam, family.table).status_code == 403
        assert "http://typed" in set_call(rosa, family.table, "http://typed").text
        set_call(rosa, family.table)
        family.send(2, "leave")
        seen = [call_at(family.table, each) for each in (rosa, sam, li, watcher, None)]
        assert seen == [CALL, CALL, None, None, None]

        for listed in True, False:
            family.send(0, "list", listed=listed)
            assert call_at(family.table, rosa) is None
            assert set_call(rosa, family.table).status_code == 403

    def test_it_follows_a_rematch_and_into_a_club_but_into_no_export(self):
        game = Game("own")
        rosa, sam = game.members
        set_call(rosa, game.table)
        game.finish(winner=0)
        game.send(0, "rematch")
        rematch = Table.objects.latest("pk")
        assert call_at(rematch, sam) == CALL
        assert CALL.encode() not in b"".join(sam.client.get("/account/download"))

        set_call(rosa, rematch, f"{CALL}2")
        assert call_at(game.table, sam) is None
        rosa.client.post(f"/t/{game.table.code}/club")
        assert Club.objects.get().call_link == f"{CALL}2"
        set_call(rosa, Club.objects.get(), "")
        assert call_at(rematch, sam) is None

    def test_a_new_club_does_not_give_it_to_someone_who_has_gone(self):
        game = Game("own")
        rosa, sam = game.members
        game.finish(winner=0)
        game.send(0, "rematch")
        rematch = Table.objects.latest("pk")
        BlockingTable(rematch).change(seats.leave, sam.user.pk)
        set_call(rosa, rematch)
        rosa.client.post(f"/t/{game.table.code}/club")
        assert CALL not in sam.client.get(Club.objects.get().get_absolute_url()).text
        assert [call_at(rematch, each) for each in (rosa, sam)] == [CALL, None]

    @pytest.mark.parametrize("kind", ["club", "tournament"])
    def test_a_clubs_call_is_for_its_members_on_its_page_and_at_its_tables(self, kind):
        game, watcher, outsider = Game(kind), Member("Ana"), Member("Eve")
        club, organizer = game.club, Member("Organizer")
        for each in watcher, organizer:
            membership.join(club, each.user)
        membership.pass_the_role(club, membership.of(club, organizer.user.pk).pk)
        set_call(organizer, club)
        rosa, sam = game.members[:2]
        membership.set_removed(club, membership.of(club, sam.user.pk).pk, removed=True)
        people = rosa, watcher, sam, outsider
        assert [call_at(game.table, each) for each in people] == [CALL, CALL, None, None]
        pages = [each.client.get(club.get_absolute_url()).text for each in people]
        assert [CALL in page for page in pages] == [True, True, False, False]
        assert set_call(rosa, game.table).status_code == 403

    def test_a_finished_table_that_is_still_open_hears_who_comes_and_goes(self):
        game, newcomer = Game("club"), Member("Ana")
        game.finish(winner=0)
        table = Table.objects.filter(pk=game.table.pk)
        for change in membership.join, membership.leave:
            before = table.get().revision
            change(game.club, newcomer.user)
            assert table.get().revision > before

    @pytest.mark.parametrize("kind", ["listed", "quick"])
    def test_strangers_have_none(self, kind):
        game = Game(kind)
        assert set_call(game.members[0], game.table).status_code == 403
        Table.objects.update(call_link=CALL)
        assert call_at(game.table, game.members[0]) is None
