from game.engine import match as matches
from game.engine.cards import DECK
from game.engine.rules import Rules, differences
from game.engine.view import view
from tests.support.positions import action, at, drawn, play, refusal

STUCK = "N: AS; E: AH; S: AD; W: AC"


def test_drawing_at_the_start_gives_the_first_player_eight_cards():
    match, _ = matches.deal(Rules(draw="start"), DECK, players=3, first=2)
    assert [len(hand) for hand in match.position.hands] == [7, 7, 8]


def test_drawing_at_the_start_draws_for_the_next_player():
    match = play(at("hands: 2C / 9S; stock: 3H 5H; acted", draw="start"), "end")
    assert drawn(match) == "hands: 2C / 9S 3H; stock: 5H; turn: 1; acted"


def test_a_turn_that_began_with_the_last_draw_is_not_a_pass():
    match = play(at("hands: 2C / 9S; stock: 3H; acted", draw="start"), "end", "end", "end")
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
    assert "you must play" in refusal(match, "end")
    assert action("end") not in view(match, 1).legal
    assert play(match, "KH NE", "end").position.passes == 0


def test_only_what_differs_from_the_standard_game_is_described():
    assert differences(Rules(target=50)) == []
    assert differences(Rules(draw="start", scoring="penalty", target=50)) == [
        "Draw as your turn begins.",
        "Several rounds: a king left in hand costs 10, other cards 1.",
        "The match ends when someone reaches 50 points. Lowest wins.",
    ]
