import re
from typing import get_args, get_type_hints

import pytest

from game.engine.choosing import OPTIONS, STANDARD, RulesError, differences, read_rules, rules_name
from game.engine.rules import PRESETS, Rules
from game.engine.scoring import SYSTEMS


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"wild": True}, "wild: There is no such option. Choose from hand_size, jokers,"),
        ({"draw": "never"}, 'draw: It must be "end" or "start".'),
        ({"jokers": 1}, "jokers: It must be false or true."),
        ({"jokers": "true"}, "jokers: It must be false or true."),
        ({"draw_count": True}, "draw_count: It must be 1 or 2."),
        ({"draw_count": 3}, "draw_count: It must be 1 or 2."),
        ({"hand_size": 3}, "hand_size: It must be a whole number from 4 to 10."),
        ({"hand_size": 7.5}, "hand_size: It must be a whole number from 4 to 10."),
        ({"target": 0}, "target: It must be a whole number from 1 to 1000."),
        ({"target": None}, "target: It must be a whole number from 1 to 1000."),
        ({"rounds": 51}, "rounds: It must be a whole number from 1 to 50."),
        ({"values": [1] * 12}, "values: Give 13 whole numbers from 0 to 100"),
        ({"values": [0] * 13}, "values: Give 13 whole numbers from 0 to 100"),
        ({"values": [101] * 13}, "values: Give 13 whole numbers from 0 to 100"),
        ({"values": [True] * 13}, "values: Give 13 whole numbers from 0 to 100"),
        ({"scoring": ["chips"]}, 'scoring: It must be "single" or "penalty" or'),
    ],
)
def test_a_bad_option_is_refused_with_the_field_and_the_reason(chosen, message):
    with pytest.raises(RulesError) as caught:
        read_rules(chosen, players=2)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("hand_size", "jokers", "most"),
    [(7, False, 6), (8, False, 5), (8, True, 6), (9, True, 5), (10, False, 4), (10, True, 4)],
)
def test_a_deal_must_leave_a_stock(hand_size, jokers, most):
    chosen = {"hand_size": hand_size, "jokers": jokers}
    assert read_rules(chosen, most).most_players == most
    with pytest.raises(RulesError, match=f"hand_size: .* no stock. At most {most} can play"):
        read_rules(chosen, most + 1)


def test_every_value_has_a_sentence_and_the_standard_one_comes_first():
    for name, hint in get_type_hints(Rules).items():
        if hint is not int and name != "values":
            assert set(OPTIONS[name].choices) == set(get_args(hint) or (False, True))
            assert next(iter(OPTIONS[name].choices)) == getattr(STANDARD, name)
    assert list(OPTIONS["scoring"].choices) == list(SYSTEMS)


def test_the_presets_are_named_whatever_the_scoring():
    assert [Rules(**preset) for preset in PRESETS.values()] == [
        Rules(),
        Rules(draw="start", block="stuck", first="host"),
        Rules(must_play="cards"),
        Rules(hand_size=4, play_on=True),
        boxed := Rules(must_play="kings", drawn_kings="corner", scoring="pot", target=100),
    ]
    assert str(rules_name(boxed)) == "Boxed game"
    assert str(rules_name(Rules(must_play="kings", drawn_kings="corner"))) == "House rules"
    for name, preset in list(PRESETS.items())[:-1]:
        assert {str(rules_name(Rules(**preset, scoring=scoring))) for scoring in SYSTEMS} == {name}
    assert str(rules_name(Rules(hand_size=4))) == "House rules"


@pytest.mark.parametrize("scoring", ["penalty", "card_values", "elimination", "chips"])
def test_a_tables_rules_give_the_cost_of_a_joker_if_it_has_any(scoring):
    system = SYSTEMS[scoring]
    price = rf"joker\D+{system.card_cost('X1')}\b|{system.card_cost('X1')}\D+joker"
    assert re.search(price, str(differences(Rules(scoring=scoring, jokers=True))[-2]))
    assert re.search(price, str(system.explanation))
    assert "joker" not in str(differences(Rules(scoring=scoring)))


def test_only_what_differs_from_the_standard_game_and_applies_is_described():
    assert differences(Rules(target=50, rounds=2)) == ()
    assert str(differences(Rules(hand_size=10))[1]) == "The deck is enough for 4 players."
    assert tuple(map(str, differences(Rules(hand_size=5, scoring="penalty", target=50)))) == (
        "Everyone is dealt 5 cards.",
        "Penalty points: a king left in hand costs 10, other cards 1.",
        "The match ends when someone reaches 50. Lowest total wins.",
    )
