"""Undo, hints, versions and rounds, as the judge and the log decide them."""

import pytest

from game.common.errors import RefusedError
from game.engine.rules import Rules
from game.table.context import CommandContext
from game.table.decide import plays
from game.table.seat_owners import SeatOwners
from tests.support.tables import PaperTable

HANDS = "6H 5C KD 2S 2C 9H 9D / 3S 3C 8C 8S QH QD 6D"
SIDES = "7S JD JH AC"
SIX = {"type": "play", "card": "6H", "to": "N"}
FIVE = {"type": "play", "card": "5C", "to": "N"}


def dealt(*kinds, **settings):
    return PaperTable(*kinds, **settings).deal(HANDS, SIDES)


def refusal(table, seat, command, **fields):
    before = table.state
    with pytest.raises(RefusedError) as caught:
        table.send(seat, command, **fields)
    assert table.state == before
    return caught.value.code


def test_alone_undo_goes_back_one_action_at_a_time_to_the_deal():
    table = dealt("human", "smart")
    seen = []
    for command in (SIX, "end", "end"):
        seen.append(table.state.match)
        table.send(0, command)
        table.run_computers()
    for earlier in reversed(seen):
        table.send(0, "undo")
        assert table.state.match == earlier
    assert refusal(table, 0, "undo") == "illegal"
    assert table.frame(0)["history"] == [{"type": "deal", "first": 0}]


def test_undoing_and_repeating_a_turn_gets_the_same_reply():
    for number in range(20):
        table = PaperTable("human", "easy", secret=str(number), rules=Rules(first="host"))
        table.send(0, "start")
        table.send(0, "end")
        table.run_computers()
        first = table.state.match
        if table.state.phase == "playing":
            table.send(0, "undo")
            table.send(0, "end")
            table.run_computers()
            assert table.state.match == first


def test_among_people_undo_works_within_the_turn_and_never_across_a_draw():
    table = dealt("human", "human", undo="free")
    start = table.state.match
    table.send(0, SIX)
    assert refusal(table, 1, "undo") == "illegal"
    table.send(0, "undo")
    assert table.state.match == start
    table.send(0, "end")
    assert refusal(table, 0, "undo") == refusal(table, 1, "undo") == "illegal"


def test_undo_can_be_turned_off():
    table = dealt("human", "human", undo="off")
    table.send(0, SIX)
    assert refusal(table, 0, "undo") == "forbidden"


def test_nothing_is_undone_once_the_hands_are_shown():
    table = PaperTable("human", "smart").deal(
        "QH JC TH 9C 8H 7C 6H / 2S 3S 4S 5S 6S 7S 8S", "KS AH AD AC"
    )
    for card in ["QH", "JC", "TH", "9C", "8H", "7C", "6H"]:
        table.send(0, {"type": "play", "card": card, "to": "N"})
    assert table.frame(None)["shown_hands"] == [[], ["2S", "3S", "4S", "5S", "6S", "7S", "8S"]]
    assert refusal(table, 0, "undo") == "illegal"


@pytest.mark.parametrize(
    ("other", "setting", "allowed"),
    [("smart", None, True), ("human", None, False), ("human", True, True), ("smart", False, False)],
)
def test_hints_go_by_the_number_of_people_unless_the_host_chose(other, setting, allowed):
    state = dealt("human", other, hints=setting).state
    if allowed:
        assert plays.view_for_a_hint(CommandContext(state, SeatOwners((0, 1)), 0)).seat == 0
    else:
        with pytest.raises(RefusedError, match="Hints are off"):
            plays.view_for_a_hint(CommandContext(state, SeatOwners((0, 1)), 0))


def test_only_a_game_action_makes_a_version_stale():
    table = dealt("human", "human")
    read_at = table.state.version
    table.send(1, "leave")
    assert refusal(table, 0, SIX, version=table.state.version + 1) == "stale"
    table.send(0, SIX, version=read_at)
    assert refusal(table, 0, FIVE, version=read_at) == "stale"


def test_after_chains_only_onto_the_senders_own_last_action():
    table = dealt("human", "human")
    table.send(0, SIX, id="a")
    table.send(0, FIVE, id="b", version=None, after="a")
    assert refusal(table, 0, "end", version=None, after="a") == "stale"
    table.send(0, "end", id="c", version=None, after="b")
    assert refusal(table, 1, "end", version=None, after="c") == "stale"


def scored(*kinds):
    table = PaperTable(*kinds, rules=Rules(scoring="penalty", target=1000, first="host"))
    table.send(0, "start")
    finish_round(table)
    return table


def finish_round(table):
    while table.state.phase == "playing":
        if not table.step_by_itself():
            table.send(table.state.turn, table.frame(table.state.turn)["legal"][0])


def test_each_round_is_started_by_the_next_seat():
    table = scored("human", "smart", "easy")
    starters = []
    for _ in range(3):
        table.send(0, "next")
        starters.append(table.state.turn)
        finish_round(table)
    assert starters == [1, 2, 0]


def test_the_next_round_waits_for_every_person_unless_the_host_deals():
    table = scored("human", "human", "smart")
    table.send(1, "next")
    table.send(1, "next")
    assert (table.state.phase, table.step_by_itself()) == ("scored", None)
    assert refusal(table, 1, "start") == "forbidden"
    table.send(0, "start")
    assert (table.state.phase, table.state.match.round) == ("playing", 2)


def test_the_next_round_does_not_wait_for_someone_who_left():
    table = scored("human", "human")
    table.send(1, "next")
    table.send(0, "leave")
    table.step_by_itself()
    assert (table.state.phase, table.state.host) == ("playing", 1)


def test_the_secret_is_told_only_once_the_match_is_over():
    table = scored("human", "smart")
    assert table.frame(0)["fairness"]["secret"] is None
    table.send(0, "rematch")
    assert table.frame(0)["fairness"]["secret"] == table.identity.secret


def test_a_match_among_people_cannot_be_abandoned():
    assert refusal(dealt("human", "human"), 0, "rematch") == "illegal"


def test_among_people_the_draw_for_an_empty_hand_cannot_be_undone():
    table = PaperTable("human", "human").deal(
        "6H 5C 4H 3C / 2S 2C 9H 9D", SIDES, hand_size=4, play_on=True
    )
    for card in ("6H", "5C", "4H", "3C"):
        assert table.frame(0)["can_undo"] == (card != "6H")
        table.send(0, {"type": "play", "card": card, "to": "N"})
    assert (table.state.turn, refusal(table, 0, "undo")) == (0, "illegal")


def test_a_jokers_plays_are_listed_once_for_each_card_it_could_be():
    table = PaperTable("human", "human").deal(
        "X1 2S 2C 9H / 3S 3C 8C 8S", "7S AS AH AC", hand_size=4, jokers=True
    )
    plays = [each for each in table.frame(0)["legal"] if each.get("to") == "N"]
    assert plays == [{"type": "play", "card": "X1", "to": "N", "as": name} for name in ("6H", "6D")]
    table.send(0, plays[1])
    assert table.frame(None)["piles"]["N"] == ["7S", "X1=6D"]


def test_the_next_round_does_not_wait_for_someone_who_has_dropped_out():
    for number in range(50):
        rules = Rules(scoring="elimination", target=3)
        table = PaperTable("human", "human", "human", secret=str(number), rules=rules)
        table.send(0, "start")
        finish_round(table)
        if table.state.phase == "scored" and table.state.match.dropped_out:
            break
    (out,) = table.state.match.dropped_out
    table.send(out, "next")
    for seat in {0, 1, 2} - {out}:
        assert table.state.phase == "scored"
        table.send(seat, "next")
    frame = table.frame(out)
    assert (frame["phase"], frame["hand"], frame["seats"][out]["out"]) == ("playing", [], True)


def test_only_the_host_changes_the_pace_and_no_version_goes_stale():
    table = dealt("human", "human")
    read_at = table.state.version
    assert refusal(table, 1, "pace", pace="fast") == "forbidden"
    table.send(0, "pace", pace="fast")
    table.send(0, SIX, version=read_at)
    assert table.frame(1)["pace"] == "fast"
