import pytest

from game.engine import match as matches
from game.engine.cards import DECK
from game.engine.events import CardsDrawn
from game.engine.rules import Rules
from game.engine.view import view
from tests.support.positions import action, at, dealt, drawn, play, refusal

STUCK = "N: AS; E: AH; S: AD; W: AC"


def test_drawing_at_the_start_gives_the_first_player_eight_cards():
    match, _ = matches.deal(Rules(draw="start"), DECK, players=3, first=2)
    assert [len(hand) for hand in match.position.hands] == [7, 7, 8]


def test_drawing_at_the_start_draws_for_the_next_player():
    match = play(at("hands: 2C / 9S; stock: 3H 5H; drew", draw="start"), "end")
    assert drawn(match) == "hands: 2C / 9S 3H; stock: 5H; turn: 1; drew"


def test_a_turn_that_began_with_the_last_draw_is_not_a_pass():
    match = play(at("hands: 2C / 9S; stock: 3H; drew", draw="start"), "end", "end", "end")
    assert drawn(match) == "hands: 2C / 9S 3H; turn: 1; passes: 1"


def test_under_stuck_passing_never_ends_a_round():
    match = play(at("hands: 6H 2C / 9S; N: 7S", block="stuck"), *["end"] * 5)
    assert not match.position.over


def test_under_stuck_the_round_is_blocked_once_nobody_can_play():
    match = play(at(f"hands: 6H 2C / 9S; {STUCK}", block="stuck"), "end")
    assert (match.results[0].blocked, match.winners) == (True, (1,))


def test_under_stuck_a_card_in_the_stock_or_another_hand_keeps_the_round_alive():
    for text in (f"hands: 6H / 9S; {STUCK}; stock: 3H 4H", f"hands: 6H / KS; {STUCK}"):
        assert not play(at(text, block="stuck"), "end").position.over


def test_under_stuck_a_pile_that_can_move_keeps_the_round_alive():
    match = at("hands: 6H / 9S; N: AS; E: AH; S: AD; W: 2C", block="stuck")
    assert not play(match, "end").position.over


def test_after_three_circuits_of_passes_whoever_can_play_must():
    match = play(at(f"hands: 9S / KH KD 2C; {STUCK}", block="stuck"), *["end"] * 7)
    assert "you must play or move" in refusal(match, "end")
    assert action("end") not in view(match, 1).legal
    assert play(match, "KH NE", "end").position.passes == 0


def test_under_stuck_a_pile_move_also_ends_the_stalling_and_must_be_made():
    match = at("hands: 9S / 9C; N: AS; E: AH; S: AD; W: 2C; passes: 6", block="stuck")
    assert "you must play or move" in refusal(match, "end")
    assert play(match, "E>W", "end").position.turn == 1


def test_a_draw_can_be_two_cards_or_as_many_as_are_left():
    match = play(at("hands: 2C / 9S; stock: 3H 5H 8H", draw_count=2), "end", "end")
    assert drawn(match) == "hands: 2C 3H 5H / 9S 8H"
    assert len(dealt("", draw="start", draw_count=2).position.hand) == 9


SEVENS = "N: 7S; E: 7C; S: JD; W: JH"


def test_with_no_play_a_turn_begins_by_drawing_until_there_is_one():
    match = at(f"hands: 2C / 9S; {SEVENS}; stock: 2D 3H 4H 6H 6D 5H", draw_until_play=True)
    match, events = matches.act(match, action("end"))
    assert events[-1] == CardsDrawn(1, 3, ("3H", "4H", "6H"), forced=True)
    assert refusal(match, "end") == "You must play the card you drew."
    # The usual draw still happens.
    assert play(match, "6H N", "end").position.hands[1] == ("9S", "3H", "4H", "6D")


@pytest.mark.parametrize(
    "position", [f"hands: 2C / 6D; {SEVENS}", "hands: 2C / 9S; N: 7S; E: 6D; S: JD; W: JH"]
)
def test_a_card_to_play_or_a_pile_to_move_means_no_forced_draw(position):
    match = play(at(f"{position}; stock: 2D 3H 4H", draw_until_play=True), "end")
    assert (len(match.position.hand), view(match, 1).cannot_end) == (1, None)


def test_forced_draws_that_empty_the_stock_leave_no_duty_and_are_not_a_pass():
    match = play(
        at(f"hands: 2C / 9S; {SEVENS}; stock: 2D 3H 4H", draw_until_play=True), "end", "end"
    )
    assert drawn(match) == f"hands: 2C 2D / 9S 3H 4H; {SEVENS}"


def test_the_draw_at_the_start_comes_before_any_forced_draw():
    rules = {"draw": "start", "draw_until_play": True}
    lucky = play(at(f"hands: 2C / 9S; {SEVENS}; stock: 6H 3H", **rules), "end")
    assert (lucky.position.hand, view(lucky, 1).cannot_end) == (("9S", "6H"), None)
    unlucky = play(at(f"hands: 2C / 9S; {SEVENS}; stock: 3H 6H 4H", draw_count=1, **rules), "end")
    assert (unlucky.position.hand, unlucky.position.forced) == (("9S", "3H", "6H"), True)


def test_forced_draws_are_one_card_at_a_time_even_when_a_draw_is_two():
    match = at(f"hands: 2C / 9S; {SEVENS}; stock: 2D 3H 6H 4H", draw_until_play=True, draw_count=2)
    assert play(match, "end").position.hand == ("9S", "6H")


def test_the_first_turn_can_begin_with_forced_draws():
    match = dealt("2S 3S 4S 5S 2H 3H 4H 5H 7S 7C JD JH 9C 6D", hand_size=4, draw_until_play=True)
    assert match.position.hand[4:] == ("9C", "6D")


def test_must_play_kings_holds_the_turn_while_a_corner_is_empty():
    match = at("hands: KS 6H / 9S; N: 7S", must_play="kings")
    assert refusal(match, "end") == "You must play your king."
    assert play(match, "KS NE", "end").position.turn == 1
    full = at("hands: KS 6H / 9S; NE: KH; SE: KD; SW: KC; NW: X1=KS", must_play="kings")
    assert play(full, "end").position.turn == 1


@pytest.mark.parametrize("position", [f"hands: 6H 2C / 9S; {SEVENS}", "hands: 2C / 9S; N: 7S"])
def test_must_play_cards_holds_the_turn_for_any_play_an_empty_side_included(position):
    assert refusal(at(position, must_play="cards"), "end") == "You must play every card you can."


def test_pile_moves_are_never_forced():
    match = at("hands: 2C / 9S; N: 7S; E: 6D; S: KD; W: JH", must_play="cards")
    assert play(match, "end").position.turn == 1


@pytest.mark.parametrize("size", [4, 10])
def test_the_size_of_a_hand_can_be_chosen(size):
    position = dealt("", players=4, hand_size=size).position
    assert ({len(hand) for hand in position.hands}, len(position.stock)) == ({size}, 48 - 4 * size)


def test_playing_on_draws_one_card_for_an_empty_hand_until_the_stock_is_gone():
    match = play(at("hands: 6H / 9S; N: 7S; stock: 5C 4D", play_on=True, draw_count=2), "6H N")
    assert drawn(match) == "hands: 5C / 9S; N: 7S 6H; stock: 4D; drew; played"
    assert play(match, "5C N", "4D N").winners == (0,)


HANDS = "2S 3S 4S 5S 2H 3H 4H 5H"


def test_a_king_dealt_to_a_side_stays_by_default():
    assert dealt(f"{HANDS} KS", hand_size=4).position.piles["N"] == ("KS",)


def test_dealt_kings_can_go_to_corners_and_be_replaced_from_the_stock():
    match = dealt(f"{HANDS} KS 9D KH 8D KD 7C 6C JC", hand_size=4, dealt_kings="corner")
    assert "; N: 7C; E: 9D; S: 6C; W: 8D; NE: KS; SE: KD; SW: KH; stock: JC " in drawn(match)


def test_a_side_stays_empty_if_only_jokers_could_replace_its_card():
    rules = {"players": 6, "hand_size": 8, "jokers": True, "dealt_kings": "corner"}
    assert drawn(dealt("", bottom="KS 9D 8D 7D X1 X2", **rules)).endswith(
        "; E: 9D; S: 8D; W: 7D; NE: KS; stock: X1 X2"
    )
    assert drawn(dealt("", bottom="X1 KS 8D 7D X2 9D", **rules)).endswith(
        "; N: 9D; S: 8D; W: 7D; NE: KS; stock: X1 X2"
    )


def test_a_side_stays_empty_if_the_stock_runs_out_in_the_deal():
    match = dealt("", players=5, hand_size=9, dealt_kings="corner", bottom="KS KH KD KC 9D 8D 7D")
    assert drawn(match).endswith("; N: 9D; E: 8D; S: 7D; NE: KS; SE: KH; SW: KD; NW: KC")


def test_suit_corners_take_only_their_own_suit_while_sides_still_alternate():
    match = at("hands: QS QH QC 6H 6S / 9S; N: 7S; NE: KS", corners="suit")
    assert (
        drawn(play(match, "QS NE", "6H N")) == "hands: QH QC 6S / 9S; N: 7S 6H; NE: KS QS; played"
    )
    for card in ("QH", "QC"):
        assert refusal(match, f"{card} NE") == "This corner takes the queen of spades."
    assert refusal(match, "6S N") == "A black 7 takes a red 6."


def test_a_side_pile_joins_a_suit_corner_which_goes_on_from_its_new_top():
    match = at("hands: TD TS 2C / 9S; N: QS JD; E: QH; NE: KS", corners="suit")
    assert (
        refusal(match, "E>NE") == "This corner takes a pile that starts with the queen of spades."
    )
    match = play(match, "N>NE")
    assert refusal(match, "TS NE") == "This corner takes the 10 of diamonds."
    assert play(match, "TD NE").position.piles["NE"] == ("KS", "QS", "JD", "TD")


def test_suit_corners_can_leave_everyone_stuck():
    match = at(f"hands: QH / QD; {STUCK}; NE: KS", corners="suit", block="stuck")
    assert play(match, "end").results[0].blocked
