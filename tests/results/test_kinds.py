"""What each kind of table allows, and that `may` says so."""

from contextlib import suppress
from datetime import timedelta
from itertools import product
from typing import get_args

import pytest
from django.db import transaction
from msgspec.structs import replace

from game.common.errors import RefusedError
from game.features.clubs import membership
from game.models import Club, Inspection, SiteSettings
from game.services import calls, inspections
from game.services.blocking_table import BlockingTable
from game.table import autoplay
from game.table.commands import Command
from game.table.decide.may import CHANGED_BY_A_PLAY, CHANGED_BY_PRESENCE, may
from game.table.entries import LONG_AGO, Acted
from tests.support.family import Member
from tests.support.games import KINDS, Game

# The player has the first seat, and it is their turn. An outsider has no seat.
# y: allowed. n: refused. -: this kind of table has no waiting room, or only one round.
CASES = """
                              own club listed quick tournament daily retry
waiting  outsider sit         y   y    y      n     -          -     n
waiting  outsider ask         y   y    n      n     -          -     n
waiting  player   share       y   y    n      n     -          -     n
waiting  player   assign      y   y    y      n     -          -     n
waiting  player   help        y   y    n      n     -          -     n
waiting  player   swap        y   y    y      n     -          -     n
waiting  player   configure   y   y    y      n     -          -     n
waiting  player   list        y   n    y      n     -          -     n
waiting  player   start       y   y    y      n     -          -     y
waiting  player   stir        y   y    y      y     -          -     y
waiting  player   leave       y   y    y      y     -          -     y
waiting  player   stop        n   n    n      n     -          -     n
playing  outsider sit         n   n    n      n     n          n     n
playing  outsider ask         y   y    n      n     y          n     n
playing  outsider chat        n   n    n      n     n          n     n
playing  player   chat        y   y    y      y     y          y     y
playing  player   typed_chat  y   y    n      n     y          y     y
playing  player   hint        n   n    n      n     n          n     y
playing  player   help        n   n    n      n     n          n     n
playing  player   host        y   y    y      n     n          y     y
playing  player   pace        y   y    y      n     n          y     y
playing  player   stand_in    y   y    y      y     y          y     y
playing  player   stop        y   y    n      n     n          n     y
playing  player   rematch     n   n    n      n     n          n     y
playing  player   leave       y   y    y      y     y          y     y
playing  player   nudge       n   n    n      n     n          n     n
playing  player   reclaim     y   y    y      y     y          y     y
playing  outsider reclaim     n   n    n      n     n          n     n
playing  player   call        y   y    n      n     n          n     n
scored   player   next        y   y    y      -     y          -     -
scored   player   start       y   y    y      -     n          -     -
scored   player   stop        y   y    n      -     n          -     -
scored   player   leave       y   y    y      -     y          -     -
scored   outsider next        n   n    n      -     n          -     -
scored   outsider ask         y   y    n      -     y          -     -
finished outsider ask         n   n    n      n     n          n     n
finished player   rematch     y   y    n      n     n          n     y
finished player   stop        n   n    n      n     n          n     n
finished player   leave       n   n    n      n     n          n     n
"""
ROWS = [line.split() for line in CASES.strip().splitlines()[1:]]
FIELDS = {
    "ask": {"seat": 0},
    "share": {"name": "Kid"},
    "assign": {"seat": 1, "kind": "human"},
    "help": {"seat": 0},
    "swap": {"seat": 0, "other": 1},
    "stir": {"nonce": "salt"},
    "chat": {"text": "Hello!"},
    "typed_chat": {"type": "chat", "text": "Where do you live?"},
    "host": {"seat": 0},
    "pace": {"pace": "fast"},
    "stand_in": {"seat": 0},
    "nudge": {"seat": 1},
    "admit": {"request": 1},
    "decline": {"request": 1},
}
TYPES = {each.__struct_config__.tag for each in get_args(Command)}
TYPES -= {"play", "move", "end", "ping", "subscribe"}
MOMENTS = [
    (kind, phase)
    for column, kind in enumerate(KINDS, 3)
    for phase in ("waiting", "playing", "scored", "finished")
    if any(row[0] == phase and row[column] != "-" for row in ROWS)
]


def game_at(kind, phase):
    match = {"rules": {"scoring": "penalty", "target": 99}} if phase == "scored" else {}
    game = Game(kind, deal=phase != "waiting", **match)
    if phase == "scored":
        game.advance(lambda state: state.phase == "scored", winner=0)
    if phase == "playing":
        game.advance(lambda state: state.turn == 0)
    if phase == "finished":
        game.finish(winner=0)
    game.members.append(Member("Outsider"))
    return game


def is_allowed(game, who, command):
    """Whatever it changes is rolled back."""
    fields = FIELDS.get(command, {}) | (
        {"listed": not game.state.listed} if command == "list" else {}
    )
    number = 0 if who == "player" else -1
    with suppress(RefusedError), transaction.atomic():
        if command == "call":
            calls.set_link(game.table, game.members[number].user.pk, "https://call.example.org/")
        else:
            game.send(number, command, **fields)
        transaction.set_rollback(True)
        return True
    return False


@pytest.mark.parametrize(("kind", "phase"), MOMENTS)
def test_each_command_at_each_kind_of_table(kind, phase):
    game, column = game_at(kind, phase), 3 + KINDS.index(kind)
    expected = {(row[1], row[2]): row[column] == "y" for row in ROWS if row[0] == phase}
    assert game.frame(0)["kind"] == game.table.kind == kind
    assert {case: is_allowed(game, *case) for case in expected} == expected


@pytest.mark.parametrize(("kind", "phase"), MOMENTS)
def test_may_lists_exactly_what_is_not_refused(kind, phase):
    game = game_at(kind, phase)
    for who, number in (("player", 0), ("outsider", -1)):
        allowed = {command for command in TYPES if is_allowed(game, who, command)}
        assert set(game.frame(number)["may"]) == allowed | {"ping"}


@pytest.mark.parametrize(
    ("kind", "run_by", "strangers"),
    [
        ("own", "host", False),
        ("listed", "host", True),
        ("quick", "lobby", True),
        ("tournament", "tournament", False),
    ],
)
def test_the_fields_that_follow_from_the_kind(kind, run_by, strangers):
    frame = Game(kind).frame(0)
    assert (frame["run_by"], frame["strangers"]) == (run_by, strangers)


@pytest.mark.parametrize("kind", KINDS)
def test_after_a_play_or_an_arrival_it_is_enough_to_try_what_that_can_change(kind):
    game, known = game_at(kind, "playing"), {}
    for _ in range(12):
        table = BlockingTable(game.table, game.clock)
        if table.state.phase != "playing":
            break
        for member in game.members:
            context = table.context(member.user.pk)
            known[member] = may(context, known.get(member) or may(context), CHANGED_BY_A_PLAY)
            assert known[member] == may(context)
            everyone = {each.user.pk for each in game.members}
            for present, ago in product([set(), everyone], [context.now, LONG_AGO]):
                gone = dict.fromkeys(everyone - present, ago)
                later = replace(
                    context,
                    present=present,
                    away_since=gone,
                    now=context.now + timedelta(minutes=1),
                )
                assert may(later, known[member], CHANGED_BY_PRESENCE) == may(later)
        first = autoplay.safe_action(table.state)
        table.change(lambda context, first=first: Acted(context.state.turn, first))


def join_the_club(game):
    game.members.append(Member("Gran"))
    membership.join(game.club, game.members[-1].user)


@pytest.mark.parametrize(("kind", "phase"), [m for m in MOMENTS if m[0] in ("club", "tournament")])
@pytest.mark.parametrize("goes", ["is removed", "leaves"])
def test_a_clubs_member_chats_while_watching_until_they_go(kind, phase, goes):
    game = game_at(kind, phase)
    join_the_club(game)
    game.send(-1, "chat", text="Come on, Sam")
    assert list(game.table.chat.values_list("name", "text")) == [("Gran", "Come on, Sam")]
    assert "chat" in game.frame(-1)["may"]
    assert not is_allowed(game, "watcher", "nudge")
    if goes == "leaves":
        membership.leave(game.club, game.members[-1].user)
    else:
        game.remove_from_club(-1)
    assert "chat" not in game.frame(-1)["may"]
    assert not is_allowed(game, "watcher", "chat")


def test_a_removed_member_cannot_reach_the_rematchs_chat_from_their_old_seat():
    game = game_at("club", "finished")
    game.remove_from_club(1)
    game.send(0, "rematch")
    with pytest.raises(RefusedError, match="removed you"):
        game.send(1, "chat", text="Still here")


def test_a_member_who_has_seen_the_hands_says_nothing_until_the_end():
    game = game_at("club", "playing")
    join_the_club(game)
    looked = Inspection(table=game.table, admin=game.members[-1].user)
    inspections.save(looked, game.clock.now())
    assert not is_allowed(game, "watcher", "chat")
    game.finish(winner=0)
    assert is_allowed(game, "watcher", "chat")


@pytest.mark.parametrize("kind", KINDS)
def test_only_a_group_of_friends_can_become_a_club(kind):
    game = game_at(kind, "finished")
    before = Club.objects.count()
    game.members[0].client.post(f"/t/{game.table.code}/club")
    assert Club.objects.count() - before == (kind == "own")


def test_may_follows_the_sites_settings():
    waiting, over = game_at("own", "waiting"), game_at("own", "finished")
    SiteSettings.objects.create(lobby=False, registered_only=True)
    assert "list" not in waiting.frame(0)["may"]
    assert "rematch" not in over.frame(0)["may"]


def test_an_outsider_cannot_take_a_tournament_seat_that_was_left():
    game = Game("tournament")
    game.send(1, "leave")
    with pytest.raises(RefusedError, match="nobody can ask"):
        game.ask_for(1)


def test_a_guest_can_get_their_own_tournament_seat_back():
    game = Game("tournament")
    browser = game.ask_for(1)
    game.admit(by=1)
    assert game.frame(browser)["you"] == 1


@pytest.mark.parametrize("seat", [0, 1], ids=["the player's", "the computer's"])
def test_no_second_browser_gets_a_seat_in_a_rated_game_against_the_computer(seat):
    with pytest.raises(RefusedError, match="nobody can ask"):
        Game("own", 1, "expert", undo="turn", hints=False).ask_for(seat)
