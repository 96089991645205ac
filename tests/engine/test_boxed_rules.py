"""Drawn kings, filling sides, sides in suit, a family's card values, and the pot."""

import pytest

from game.engine import match as matches
from game.engine.cards import DECK
from game.engine.choosing import OPTIONS, differences, read_rules
from game.engine.events import CardsDrawn, KingDrawn
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS
from game.engine.view import view
from game.review import turns
from tests.support.positions import action, at, drawn, play, refusal
from tests.support.tables import PaperTable

FULL = "N: 7S; E: 7C; S: JD; W: JH"
KINGS = {"drawn_kings": "corner"}
OWN = (15, *[5] * 9, 10, 10, 0)


def test_a_drawn_king_goes_to_a_corner_and_is_not_replaced():
    match = at(f"hands: 2C / 3S; {FULL}; NE: KH; stock: KS 9D 8D", draw_count=2, **KINGS)
    match, events = matches.act(match, action("end"))
    assert events[:2] == (KingDrawn(0, "KS", "SE"), CardsDrawn(0, 1, ("9D",), False))
    assert drawn(match) == f"hands: 2C 9D / 3S; {FULL}; NE: KH; SE: KS; stock: 8D; turn: 1"


def test_a_drawn_king_stays_in_hand_when_no_corner_is_empty():
    match = at("hands: 2C / 3S; NE: KH; SE: KD; SW: KC; NW: X1=KS; stock: KS", **KINGS)
    assert play(match, "end").position.hands[0] == ("2C", "KS")


def test_a_drawn_king_is_a_draw_and_not_a_play():
    match = play(at(f"hands: 2C / 3S; {FULL}; stock: KS", scoring="chips", **KINGS), "end")
    assert (match.position.fined, match.position.passes) == ((0,), 0)


def test_a_forced_draw_goes_on_past_a_king():
    position = f"hands: 2C / 3S; {FULL}; stock: 2D KS 4D QH 9D"
    match = play(at(position, draw_until_play=True, **KINGS), "end")
    assert (match.position.hand, match.position.stock) == (("3S", "4D", "QH"), ("9D",))
    assert refusal(match, "end") == "You must play the card you drew."


@pytest.mark.parametrize(
    ("stock", "hand", "winners"), [("KS KH 9D", ("9D",), None), ("KS", (), (0,))]
)
def test_an_empty_hand_draws_again_and_goes_out_if_only_kings_were_left(stock, hand, winners):
    match = play(at(f"hands: 6H / 3S; {FULL}; stock: {stock}", play_on=True, **KINGS), "6H N")
    assert (match.position.hands[0], match.winners) == (hand, winners)


def test_under_corners_drawing_the_last_card_into_a_corner_is_running_out():
    match = play(at(f"hands: 6H / 3S; {FULL}; stock: KS", scoring="corners", **KINGS), "6H N")
    assert (match.position.ran_out, match.position.turn) == ((0,), 1)


def test_a_play_that_drew_a_king_cannot_be_taken_back():
    table = PaperTable("human", "human")
    table.deal("6H 5C 4H 3C / 2S 2C 2D 9H", "7S 7C JD JH", "KS", hand_size=4, play_on=True, **KINGS)
    for card in ("6H", "5C", "4H", "3C"):
        table.send(0, "play", card=card, to="N")
    assert table.frame(1)["events"][1] == {"type": "king", "seat": 0, "card": "KS", "to": "NE"}
    assert table.state.undo_target(0) is None


def test_the_review_does_not_take_a_drawn_king_for_a_play():
    steps = [at(f"hands: 6H 2C / 3S; {FULL}; stock: KS KH 9D", **KINGS)]
    for _ in range(2):
        steps.append(play(steps[-1], "end"))
    assert turns.stopping_place(steps, 0, 1) == steps[0].position
    assert turns._until_next_turn(steps, 1, 0) == []


@pytest.mark.parametrize("must_play", ["none", "kings"])
def test_an_empty_side_must_be_filled(must_play):
    position = "hands: 2C 9D / 3S; N: 7S; E: 6H; S: JD; W: JH"
    match = at(position, must_fill=True, must_play=must_play)
    assert action("end") in view(match, 0).legal
    assert refusal(play(match, "E>N"), "end") == "You must fill the empty side."
    assert play(match, "E>N", "2C E", "end").position.turn == 1


def test_sides_in_suit_take_only_their_suit_and_corners_keep_their_own_rule():
    match = at("hands: 6H 6S QH / 3S; N: 7S; E: 6D; S: 5D; W: QD; NE: KS", sides="suit")
    assert set(view(match, 0).legal) == set(map(action, ("6S N", "QH NE", "S>E", "W>NE", "end")))
    assert refusal(match, "6H N") == "This side takes the 6 of spades."
    assert refusal(match, "E>N") == "This side takes a pile that starts with the 6 of spades."


@pytest.mark.parametrize("scoring", SYSTEMS)
def test_own_values_replace_those_of_three_systems_and_a_joker_costs_the_highest(scoring):
    own, usual = (
        play(at("hands: 6H / AS KS 9D X1; N: 7S", scoring=scoring, values=values), "6H N").totals
        for values in (OWN, None)
    )
    applies = scoring in ("penalty", "card_values", "elimination")
    assert own == ((0, 35) if applies else usual)
    assert OPTIONS["values"].applies(scoring) == applies


def test_own_values_decide_a_block_and_are_told_in_place_of_the_systems():
    match = play(at("hands: KS / 2C; passes: 1", scoring="penalty", values=OWN), "end")
    assert match.results[0].winners == (0,)
    assert str(differences(Rules(scoring="penalty", values=OWN, jokers=True))[1]) == (
        "Penalty points. Cards left in hand cost:"
        " Ace = 15, 2 to 10 = 5, Jack to Queen = 10, King = 0, Joker = 15."
    )


@pytest.mark.parametrize("between", ["/", " ", ", ", ";", " \t", "\uff0c"])
def test_values_are_read_as_people_type_them(between):
    typed = f" {between.join(map(str, OWN)).replace('15', chr(0xFF11) + '5')}.\n"
    assert read_rules({"values": typed}, 2, from_text=True).values == OWN


def test_whoever_goes_out_scores_the_antes_the_idle_turns_and_a_chip_a_card():
    match = at("hands: 6H / KS X1 / 3C; N: 7S; E: TD; S: 9C; turn: 1", scoring="pot")
    match = play(match, "end", "S>E", "end")
    assert view(match, None).pot == 4
    match = play(match, "6H N")
    assert (match.totals, view(match, None).pot, match.winners) == ((7, 0, 0), 0, None)
    assert str(match.workings[0]) == "antes +3, turns with no play +1, hands +3"


def test_after_a_block_nobody_scores_and_the_pot_carries_over():
    match = play(at("hands: KS / 2C 3C; carried: 5", scoring="pot"), "end", "end")
    assert (match.totals, match.results[0].winners, view(match, None).pot) == ((0, 0), (0,), 9)
    assert view(matches.deal(match.rules, DECK, 2, 1, match)[0], None).pot == 11


@pytest.mark.parametrize(("total", "winners"), [(96, None), (97, (0,))])
def test_the_first_to_a_hundred_wins_and_more_is_better(total, winners):
    match = play(at("hands: 6H / KS; N: 7S", (total, 50), scoring="pot"), "6H N")
    assert (match.winners, matches.stop(match)[0].winners) == (winners, (0,))
    merits = [match.scoring.merit(match.rules, match.results, seat) for seat in (0, 1)]
    assert merits[0] > merits[1]
