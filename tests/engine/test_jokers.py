import pytest

from game.engine.cards import DECK
from game.engine.view import view
from tests.support.positions import at, dealt, drawn, play, refusal

ACES = "N: AS; E: AH; S: AD; W: AC"


def names(position, to, **rules):
    legal = view(at(position, jokers=True, **rules), 0).legal
    return [each.stands_for for each in legal if getattr(each, "to", None) == to]


def test_jokers_add_two_cards_to_the_deck():
    assert dealt("", jokers=True).position.stock[-2:] == ("X1", "X2")
    assert len(dealt("").position.stock) == 34


def test_a_joker_stands_for_any_card_that_could_be_played_there():
    position = "hands: X1 / 9S; N: 7S; E: AD; NE: KS"
    assert names(position, "N") == ["6H", "6D"]
    assert names(position, "E") == []
    assert names(position, "W") == list(DECK)
    assert names(position, "SE") == ["KS", "KH", "KD", "KC"]
    assert names(position, "NE", corners="suit") == ["QS"]


def test_it_does_not_matter_where_the_real_card_is():
    match = play(at("hands: X1 X2 6D / 9S; N: 7S; E: 7C 6H"), "X1=6H N", "X2=6D W")
    assert drawn(match) == "hands: 6D / 9S; N: 7S X1=6H; E: 7C 6H; W: X2=6D; played"


def test_a_joker_stays_the_card_it_was_named_and_cannot_be_taken_back():
    match = at("hands: 5C 6H 2C / 9S; N: 7S; E: X1=6H")
    assert refusal(match, "6H E") == "A red 6 takes a black 5."
    assert refusal(match, "X1=6D N") == "That card is not in your hand."
    assert play(match, "5C E", "E>N").position.piles["N"] == ("7S", "X1=6H", "5C")


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        ("X1 N", "Say which card the joker stands for."),
        ("X1=6S N", "A black 7 takes a red 6."),
        ("X1=QS NE", "Only a king can start a corner."),
        ("X1 E", "Nothing goes on an ace."),
        ("2C=6H N", "Only a joker can stand for another card."),
    ],
)
def test_a_joker_must_be_named_rightly(attempt, reason):
    assert refusal(at("hands: X1 2C / 9S; N: 7S; E: AD"), attempt) == reason


def test_a_joker_turned_up_in_the_deal_goes_under_the_stock_and_is_replaced():
    match = dealt("2S 3S 4S 5S 2H 3H 4H 5H 9D X1 8D 7D X2 6C", hand_size=4, jokers=True)
    assert "; N: 9D; E: 6C; S: 8D; W: 7D; " in drawn(match)
    assert match.position.stock[-2:] == ("X1", "X2")


@pytest.mark.parametrize(
    ("scoring", "points"),
    [("single", 10), ("penalty", 10), ("card_values", 25), ("elimination", 10), ("chips", -11)],
)
def test_a_joker_left_in_hand_costs_ten_or_twenty_five(scoring, points):
    assert play(at("hands: 6H / X1", scoring=scoring), "6H N").results[0].points[1] == points


def test_must_play_kings_ignores_a_joker_but_must_play_cards_does_not():
    position = f"hands: X1 9C / 9S; {ACES}"
    assert play(at(position, must_play="kings"), "end").position.turn == 1
    assert refusal(at(position, must_play="cards"), "end") == "You must play every card you can."


def test_a_joker_in_the_last_corner_can_strand_the_real_king():
    position = f"hands: KS / 9S; {ACES}; NE: KH; SE: KD; SW: KC; NW: X1=KS"
    assert play(at(position, block="stuck"), "end").results[0].blocked
