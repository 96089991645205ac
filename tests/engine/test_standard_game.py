import pytest

from game.engine import match as matches
from game.engine.cards import DECK
from game.engine.rules import Rules
from game.engine.scoring.base import RoundResult
from tests.support.positions import at, drawn, play, refusal


@pytest.mark.parametrize(("players", "stock"), [(2, 34), (3, 27), (4, 20), (5, 13), (6, 6)])
def test_everyone_gets_seven_cards_and_four_start_the_sides(players, stock):
    position = matches.deal(Rules(), DECK, players, first=1)[0].position
    assert [len(hand) for hand in position.hands] == [7] * players
    assert [len(pile) for pile in position.piles.values()] == [1, 1, 1, 1, 0, 0, 0, 0]
    assert (len(position.stock), position.turn) == (stock, 1)


def test_a_card_fits_one_rank_down_in_the_other_color():
    match = at("hands: 6H QD 2C / 9S; N: 7S; NE: KC")
    assert drawn(play(match, "6H N", "QD NE")) == "hands: 2C / 9S; N: 7S 6H; NE: KC QD; played"


@pytest.mark.parametrize("card", ["6C", "8H", "5H", "7H"])
def test_no_other_card_fits(card):
    match = at("hands: 6C 8H 5H 7H / 9S; N: 7S")
    assert refusal(match, f"{card} N") == "A black 7 takes a red 6."


def test_ranks_do_not_wrap():
    assert refusal(at("hands: KH 2C / 9S; N: AS"), "KH N") == "Nothing goes on an ace."
    assert refusal(at("hands: AH 2C / 9S; N: KS"), "AH N") == "A black king takes a red queen."


def test_only_a_king_starts_a_corner():
    match = at("hands: KH QC / 9S")
    assert drawn(play(match, "KH SW")) == "hands: QC / 9S; SW: KH; played"
    assert refusal(match, "QC SW") == "Only a king can start a corner."


@pytest.mark.parametrize("card", ["KH", "AC", "7D"])
def test_an_empty_side_takes_any_card(card):
    assert play(at("hands: KH AC 7D / 9S"), f"{card} W").position.piles["W"] == (card,)


def test_a_card_must_be_in_hand():
    assert refusal(at("hands: 2C / 6H; N: 7S"), "6H N") == "That card is not in your hand."


def test_a_side_pile_moves_whole_onto_a_pile_its_bottom_card_fits():
    match = at("hands: 2C / 9S; N: 8D 7S; E: 6H 5C; S: QH JC; NE: KS")
    after = "hands: 2C / 9S; N: 8D 7S 6H 5C; NE: KS QH JC; moved"
    assert drawn(play(match, "E>N", "S>NE")) == after


def test_only_a_pile_on_a_king_moves_to_an_empty_corner():
    match = at("hands: 2C / 9S; N: KD QS; E: QH")
    assert drawn(play(match, "N>SE")) == "hands: 2C / 9S; E: QH; SE: KD QS; moved"
    assert refusal(match, "E>SE") == "Only a king can start a corner."


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("E>N", "A black 7 takes a pile that starts with a red 6."),
        ("NE>SE", "Corner piles never move."),
        ("N>W", "An empty side takes a card from your hand, not a pile."),
        ("W>N", "There is no pile there to move."),
        ("N>N", "A pile can't move onto itself."),
    ],
)
def test_piles_are_never_split_and_never_leave_a_corner_or_fill_a_side(move, reason):
    assert refusal(at("hands: 2C / 9S; N: 7S; E: 7C 6H; NE: KS"), move) == reason


def test_ending_the_turn_draws_one_card_and_play_goes_clockwise():
    match = at("hands: 2C / 9S / 4D; stock: 3H 5H 8H; turn: 1")
    assert drawn(play(match, "end", "end")) == "hands: 2C / 9S 3H / 4D 5H; stock: 8H"


def test_the_last_card_wins_at_once_without_a_draw():
    match = play(at("hands: 6H / KS 9S 2D; N: 7S; stock: 3H"), "6H N")
    assert match.results == (RoundResult(winners=(0,), blocked=False, points=(0, 12)),)
    assert (match.winners, match.position.stock) == ((0,), ("3H",))
    assert refusal(match, "end") == "This round is over."


def test_with_the_stock_empty_play_goes_on_without_drawing():
    match = play(at("hands: 6H 2C / 9S; N: 7S"), "6H N", "end")
    assert drawn(match) == "hands: 2C / 9S; N: 7S 6H; turn: 1"


def test_drawing_the_last_card_is_not_a_pass():
    match = play(at("hands: 2C / 9S; stock: 3H"), "end", "end")
    assert drawn(match) == "hands: 2C 3H / 9S; passes: 1"


@pytest.mark.parametrize("deed", ["6H N", "E>N"])
def test_a_play_or_a_pile_move_breaks_a_run_of_passes(deed):
    match = play(at("hands: 6H 2C / 9S; N: 7S; E: 6D; passes: 1"), deed, "end")
    assert (match.position.passes, match.position.over) == (0, False)


def test_when_all_pass_in_a_row_the_lowest_penalty_wins():
    match = play(at("hands: KS / 9S 2D 3D / 4C 5C"), "end", "end")
    assert not match.position.over
    assert play(match, "end").results == (RoundResult((2,), blocked=True, points=(10, 3, 2)),)


def test_equal_lowest_penalties_share_a_blocked_round():
    assert play(at("hands: 2S / KS / 4C; passes: 2"), "end").winners == (0, 2)


def test_a_turn_is_any_number_of_plays_and_moves_in_any_order():
    match = play(
        at("hands: KD 9C 6H 2C / 9S; N: 7S; E: 5C; S: QS"), "6H N", "E>N", "KD NE", "9C E", "S>NE"
    )
    assert drawn(match) == "hands: 2C / 9S; N: 7S 6H 5C; E: 9C; NE: KD QS; played; moved"


def test_a_player_who_could_play_may_play_nothing():
    assert play(at("hands: KD 6H / 9S; N: 7S; stock: 3H"), "end").position.turn == 1
