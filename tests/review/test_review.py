import json
import re
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean

import msgspec
import pytest

from game.arena.contest import play_match
from game.common.errors import RefusedError
from game.computer import levels
from game.engine import match as matches
from game.engine import notation
from game.engine.cards import color_name
from game.engine.rules import Rules
from game.engine.view import view
from game.practice.puzzles import PUZZLES
from game.practice.turn_table import PastTurn, TurnTable
from game.protocol.decoding import decode
from game.review import turns
from game.review.chances import chances
from game.table.commands import UndoCommand
from scripts.fit_chances import PLAYERS
from tests.support.positions import action, at


def steps_of(names, deal, **rules):
    return [step.match for step in play_match(names, Rules(**rules), deal).steps]


def played(position, *actions):
    steps = [at(position)]
    for each in actions:
        steps.append(matches.act(steps[-1], action(each))[0])
    return steps


def said(moment):
    return str(moment.reason.with_values(name=f"seat {moment.other}"))


def test_a_missed_way_out_is_shown_play_by_play():
    steps = played("hands: 6H 5C / 2D; N: 7S; E: 3C; S: JD; W: JH; stock: 9S", "end", "2D E")
    found = turns.review(steps, {0: "smart"})
    (missed,) = found.moments
    assert (missed.step, missed.seat, missed.could_go_out) == (0, 0, True)
    assert missed.plays == [action("6H N"), action("5C N")]
    assert said(missed) == "Every card had a place, even the red 6: on the black 7."
    assert list(map(str, missed.better)) == [
        "Play the red 6 on the black 7",
        "Play the black 5 on the red 6",
    ]
    assert [round(point.chances[0]) for point in found.points] == [1, 0, 0]


def test_notes_differ_and_what_they_say_of_other_players_happened():
    kinds = Counter()
    for number in range(60):
        steps = steps_of([("easy", "tips")[number % 2], "smart"], str(number))
        moments = turns.notes(steps, turns.judge(steps, {0: "wily"}))
        assert len({moment.reason.parts[0] for moment in moments}) == len(moments) <= 3
        for moment in moments:
            kinds[moment.reason.parts[0]] += 1
            start, end = steps[moment.step].position, steps[moment.last_step].position
            reply = steps[turns.end_of_turn(steps, moment.last_step) or -1].position
            table = [[color_name(card) for card in pile] for pile in reply.piles.values()]
            if used := re.match(r"Playing the (.*) let seat 1 \w+ the (.*?) on", said(moment)):
                assert any(used.groups() in pairwise(pile) for pile in table)
                assert used[1] in map(color_name, set(start.hand) - set(end.hands[0]))
                assert ("go out" in said(moment)) == (not reply.hands[1])
            if blamed := re.match(r"Playing (the \w+ \w+)", said(moment)):
                assert str(moment.better[-1]).startswith(f"Keep {blamed[1]}")
            if held := re.search(r"for a (.*), which seat 1 was holding", said(moment)):
                assert held[1] in map(color_name, start.hands[1])
            if kept := re.match(r"Holding the (\w+ \w+)", said(moment)):
                assert kept[1] in map(color_name, end.hands[0])
            assert re.search("red|black", said(moment))
    assert len(kinds) >= 8


@pytest.mark.parametrize(
    ("level", "rules"),
    [("smart", {}), ("sharp", {"scoring": "chips", "rounds": 1}), ("expert", {"jokers": True})],
)
def test_following_the_hints_is_not_a_slip(level, rules):
    player = "judgment" if level == "expert" else level  # Hints do not think ahead.
    games = (steps_of([player, "smart"], f"r{n}", **rules) for n in range(6))
    assert not any(turn.is_slip for steps in games for turn in turns.judge(steps, {0: level}))


def test_a_turn_tried_again_is_compared_with_the_game_and_with_the_coach():
    position = "hands: 6H 5C 4D / 2D 9D; N: 7S; E: 3C; S: JD; W: JH; stock: 9S 8S"
    steps = played(position, "end")
    turn = PastTurn(steps[0], turns.stopping_place(steps, 0, 1), "smart", ("Rosa", "Sam"))

    def grade(*actions):
        table = TurnTable(turn)
        for each in map(msgspec.to_builtins, map(action, actions)):
            assert not table.is_over
            table.play(decode(json.dumps(each | {"id": "1", "version": table.state.version})))
        with pytest.raises(RefusedError, match="Only this one turn"):
            table.play(UndoCommand(id="2", version=table.state.version))
        return table.verdict().grade, len(table.verdict().better)

    assert grade("end") == ("same", 3)
    assert grade("6H N", "5C N", "4D N") == ("best", 0)
    assert grade("6H N", "end")[0] != "best"


@pytest.mark.parametrize(
    "rules",
    [
        {"scoring": "corners"},
        {"jokers": True, "corners": "suit"},
        {"scoring": "elimination"},
        {"play_on": True, "draw": "start"},
    ],
)
def test_chances_add_up_under_house_rules(rules):
    found = turns.review(steps_of(["easy", "smart", "tips"], "deal", **rules), {0: "sharp"})
    points = found.points
    assert sum(found.luck) == pytest.approx(0, abs=0.001)
    assert [sum(point.chances) for point in points] == pytest.approx([1] * len(points), abs=0.001)


@pytest.mark.slow
def test_chances_are_calibrated_on_rounds_they_were_not_fitted_to():
    said = []
    for number in range(150):
        names = Random(number).choices(PLAYERS, k=2 + number % 3)
        steps = steps_of(names, f"test {number}")
        for start in turns.turn_starts(steps):
            said += zip(chances(steps[start]), chances(steps[-1]), strict=True)
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 1)):
        assert abs(mean(chance - won for chance, won in said if low <= chance < high)) < 0.08


def test_every_puzzle_can_be_solved_by_the_real_rules():
    assert len({puzzle.position for puzzle in PUZZLES.values()}) == len(PUZZLES) > 365
    for puzzle in PUZZLES.values():
        match = matches.Match(Rules(), notation.read(puzzle.position), 0, (0, 0))
        while match.winners is None:
            match, _ = matches.act(match, levels.choose("smart", view(match, 0), ""))
            assert match.position.turn == 0
        assert not match.position.hands[0]
