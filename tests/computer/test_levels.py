from functools import cache
from random import Random

import pytest

from game.computer import advice, descriptions, going_out, levels, smart
from game.engine import match as matches
from game.engine import notation, shuffle
from game.engine import round as rounds
from game.engine.actions import End
from game.engine.rules import Rules
from game.engine.view import view
from tests.support.positions import action, at


@pytest.mark.parametrize(
    ("position", "choice"),
    [
        ("hands: KH 6H 2C 2S 9C 9S 4D 4H / 3S; N: 7S; E: 6D; S: JD; W: JH", "E>N"),
        ("hands: 6H KH 2C 2S 9C 9S 4D 4H / 3S; N: 7S; E: AD; S: JD; W: JH", "KH NE"),
        ("hands: 6H 2C 2S 9C 9S 4D 4H / 3S; N: 7S; S: JD; W: JH", "6H N"),
        ("hands: 9C 9S 5C 4D 3S / 3C; N: 7S; S: JD; W: JH", "5C E"),
        ("hands: 2C 9S / 3C; N: 7S; S: JD; W: JH", "9S E"),
        ("hands: 2C / 3C; N: 7S; E: 7C; S: JD; W: JH", "end"),
    ],
)
def test_smart_follows_the_usual_advice(position, choice):
    assert smart.choose(view(at(position), 0)) == action(choice)


def searched(rules, position):
    """Whether the hand can be emptied this turn, by trying everything."""

    @cache
    def search(text):
        here = notation.read(text)
        actions = [each for each in rounds.legal(rules, here) if each != End()]
        return here.over or any(
            search(notation.write(rounds.act(rules, here, a)[0])) for a in actions
        )

    return search(notation.write(position))


def plays_out(match, choose):
    while not match.position.over:
        chosen = choose(view(match, match.position.turn))
        if chosen == End():
            return False
        match, _ = matches.act(match, chosen)
    return True


def turns_from_random_play(rules, most_cards):
    for number in range(60):
        luck = Random(number)
        match, _ = matches.deal(rules, shuffle.shuffled(str(number), 1, [], rules.deck), 2, 0)
        while not match.position.over:
            if not match.position.acted and len(match.position.hand) <= most_cards:
                yield match
            match, _ = matches.act(match, luck.choice(rounds.legal(match.rules, match.position)))


@pytest.mark.parametrize(
    ("rules", "most_cards"), [(Rules(), 7), (Rules(corners="suit"), 5), (Rules(jokers=True), 3)]
)
@pytest.mark.slow
def test_smart_goes_out_whenever_exhaustive_search_can(rules, most_cards):
    possible = 0
    for match in turns_from_random_play(rules, most_cards):
        position = match.position
        truth = searched(match.rules, position)
        step = going_out.first_step(rules, position.piles, position.hand)
        assert (step is not None) == truth, notation.write(position)
        assert plays_out(match, smart.choose) == truth, notation.write(position)
        possible += truth
    assert possible > 40


def test_easy_sometimes_overlooks_a_pile_move_but_never_its_last_card():
    def choices(position):
        return {levels.choose("easy", view(at(position), 0), str(seed)) for seed in range(50)}

    assert choices("hands: 2C / 3C; N: 7S; E: 6D; S: JD; W: JH") == {action("E>N"), End()}
    assert choices("hands: 6D / 3C; N: 7S; E: 7C; S: JD; W: JH") == {action("6D N")}


def test_smart_finds_a_way_out_that_the_usual_advice_misses():
    match = at(
        "hands: TH 8C 7S 9D / 8D; N: 7H 6C 5H 4S 3H 2C AH; E: 3D 2S AD; S: 6H 5S 4H 3C 2D; W: QH;"
        " NE: KC QD JC TD 9S 8H 7C 6D 5C 4D 3S 2H AS; SW: KD QC; NW: KH QS JD TC 9H 8S 7D 6S 5D 4C"
    )
    assert not plays_out(match, lambda seen: advice.ranked(seen)[0])
    assert plays_out(match, smart.choose)


FULL = "N: 7S; E: JC; S: JD; W: JH"
JOKER_ON_NORTH = "Play the joker as the red 6 on the black 7"


@pytest.mark.parametrize(
    ("position", "rules", "words"),
    [
        (f"hands: X1 2C 2S / 3S; {FULL}; stock: 4S", {}, None),
        (f"hands: X1 5C 2S / 3S; {FULL}; stock: 4S", {}, JOKER_ON_NORTH),
        (f"hands: X1 / 3S; {FULL}; stock: 4S", {}, JOKER_ON_NORTH),
        (f"hands: X1 2C 2S / 3S; {FULL}", {}, JOKER_ON_NORTH),
        (f"hands: X1 2C 2S / 3S; {FULL}; stock: 4S", {"must_play": "cards"}, JOKER_ON_NORTH),
        (
            f"hands: AH 6H / 3S; {FULL}; NE: 2S",
            {"scoring": "corners"},
            "Play the red ace on the black 2",
        ),
        ("hands: AH 9H / 3S; N: 2S; E: JC; S: JD; W: JH; stock: 4S", {"scoring": "corners"}, None),
    ],
)
def test_smart_follows_the_house_rules(position, rules, words):
    seen = view(at(position, **rules), 0)
    choice = smart.choose(seen)
    assert (
        None
        if choice == End()
        else str(descriptions.describe_action(seen.rules, seen.piles, choice))
    ) == words


@pytest.mark.parametrize(
    ("position", "rules", "keeps"),
    [
        ("X1 / 3S", {"play_on": True}, True),
        ("X1 2C / 3S", {"scoring": "chips"}, False),
        ("X1 2C / 3S; played", {"scoring": "chips"}, True),
    ],
)
def test_a_joker_is_kept_unless_playing_it_wins_or_saves_a_chip(position, rules, keeps):
    seen = view(at(f"hands: {position}; {FULL}; stock: 4S", **rules), 0)
    assert (smart.choose(seen) == End()) == keeps
