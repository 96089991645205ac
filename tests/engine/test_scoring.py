import pytest

from game.engine import match as matches
from game.engine.cards import DECK
from game.engine.rules import Rules
from game.engine.scoring.base import RoundResult
from game.engine.view import view
from tests.support.positions import at, drawn, play, refusal


def next_round(match):
    return matches.deal(match.rules, DECK, len(match.totals), match.next_starter, match)[0]


@pytest.mark.parametrize(
    ("scoring", "points", "working"),
    [
        ("single", 15, "1 × 10 + 5 × 1"),
        ("penalty", 15, "1 × 10 + 5 × 1"),
        ("card_values", 72, "1 × 25 + 4 × 10 + 1 × 7"),
        ("elimination", 17, "1 × 10 + 2 × 2 + 3 × 1"),
    ],
)
def test_cards_left_in_hand_are_counted_in_the_systems_values(scoring, points, working):
    match = play(at("hands: 6H / KS QS JS TS 7S AS", scoring=scoring), "6H N")
    assert (match.results[0].points, match.workings) == ((0, points), ("", working))


@pytest.mark.parametrize(
    ("scoring", "winners"),
    [("single", (0, 1)), ("card_values", (1,)), ("elimination", (0,)), ("chips", (0, 1))],
)
def test_a_blocked_round_goes_to_the_lowest_hand_in_the_systems_values(scoring, winners):
    match = play(at("hands: AS / QS / KS 2D; passes: 2", scoring=scoring), "end")
    assert match.results[0].winners == winners


def test_each_system_has_its_usual_target():
    targets = [Rules(scoring=name).target for name in ("penalty", "card_values", "elimination")]
    assert (targets, Rules(scoring="chips").rounds) == ([25, 100, 25], 5)


def test_target_and_rounds_are_ignored_where_they_do_not_apply():
    assert play(at("hands: 6H / KS", target=1000, rounds=9), "6H N").winners == (0,)
    assert play(at("hands: 6H / KS", scoring="penalty", rounds=1), "6H N").winners is None
    assert play(at("hands: 6H / KS", scoring="chips", target=1), "6H N").winners is None


def test_a_penalty_match_goes_on_below_the_target():
    match = play(at("hands: 6H / KS 2D", (3, 13), scoring="penalty"), "6H N")
    assert (match.totals, match.winners) == ((3, 24), None)


def test_reaching_the_target_ends_the_match_and_the_lowest_total_wins():
    match = play(at("hands: 6H / KS 2D / 3C", (9, 14, 2), scoring="penalty"), "6H N")
    assert (match.totals, match.results[-1].winners, match.winners) == ((9, 25, 3), (0,), (2,))


def test_equal_lowest_totals_share_the_match():
    match = at("hands: 6H / KS / 3C", (3, 0, 2), scoring="penalty", target=10)
    assert play(match, "6H N").winners == (0, 2)


@pytest.mark.parametrize(("total", "winners"), [(74, None), (75, (0,))])
def test_card_values_play_to_a_hundred(total, winners):
    assert play(at("hands: 6H / AS", (0, total), scoring="card_values"), "6H N").winners == winners


class TestElimination:
    def test_whoever_reaches_the_target_is_dealt_no_cards_and_does_not_start(self):
        match = play(at("hands: 6H / KS / 2D", (0, 15, 0), scoring="elimination"), "6H N")
        assert (match.dropped_out, match.winners) == ((1,), None)
        position = next_round(match).position
        assert ([len(hand) for hand in position.hands], position.turn) == ([7, 0, 7], 2)

    def test_they_take_no_turns_and_neither_pass_nor_win_a_blocked_round(self):
        match = play(at("hands: 6H 2C /  / 2D", (0, 25, 0), scoring="elimination"), "end")
        assert match.position.turn == 2
        assert play(match, "end").results == (RoundResult((2,), True, (2, 0, 1)),)

    def test_the_last_one_left_wins(self):
        match = at("hands: 6H /  / KS", (24, 25, 15), scoring="elimination")
        assert play(match, "6H N").winners == (0,)

    def test_if_all_who_are_left_reach_the_target_the_lowest_of_them_wins(self):
        match = at("hands: KH /  / KS; passes: 1", (20, 25, 18), scoring="elimination")
        match = play(match, "end")
        assert (match.winners, match.dropped_out) == ((2,), (0, 1))

    def test_and_equal_totals_share_the_win(self):
        match = at("hands: KH /  / KS; passes: 1", (20, 25, 20), scoring="elimination")
        assert play(match, "end").winners == (0, 2)


def chips(match):
    seen = view(match, None)
    return seen.standings, seen.pot


class TestChips:
    def test_everyone_starts_with_25_and_antes_one(self):
        match, _ = matches.deal(Rules(scoring="chips"), DECK, 3, 0)
        assert (match.totals, chips(match)) == ((25, 25, 25), ((24, 24, 24), 3))

    @pytest.mark.parametrize(
        ("turn", "stock", "paid"),
        [
            (["end"], "3H", 1),
            (["E>N", "end"], "3H", 1),
            (["6H N", "end"], "3H", 0),
            (["end"], "", 0),
        ],
    )
    def test_a_turn_with_a_draw_and_no_card_played_costs_one(self, turn, stock, paid):
        match = at(f"hands: 6H 2C / 9S; N: 7S; E: 6D; stock: {stock}", scoring="chips")
        assert chips(play(match, *turn)) == ((24 - paid, 24), 2 + paid)

    def test_it_costs_one_however_many_cards_are_drawn_and_whenever(self):
        position = "hands: 2C / 9S; N: AS; E: AH; S: AD; W: AC; stock: 3H 4H 5H 6H"
        rules = {"draw": "start", "draw_count": 2, "draw_until_play": True}
        assert chips(play(at(position, scoring="chips", **rules), "end", "end")) == ((24, 23), 3)

    def test_going_out_takes_the_pot_and_is_paid_for_every_hand(self):
        match = play(at("hands: 6H / KS 2D / 3C; fined: 0 1 1", scoring="chips"), "6H N")
        assert match.results[0].points == (16, -14, -2)
        assert tuple(map(str, match.workings[:2])) == (
            "ante −1, draws −1, pot +6, hands +12",
            "ante −1, draws −2, hand −11",
        )
        assert chips(match) == ((41, 11, 23), 0)

    def test_after_a_block_nobody_pays_for_their_hand_and_the_pot_carries_over(self):
        match = play(at("hands: 6H / KS; fined: 1; passes: 1", scoring="chips"), "end")
        assert chips(match) == ((24, 23), 3)
        assert chips(next_round(match)) == ((23, 22), 5)
        assert play(at("hands: 6H / 2D", match.totals, scoring="chips"), "6H N").totals == (29, 21)

    def test_a_player_may_go_below_zero(self):
        match = play(at("hands: 6H / KS", (48, 2), scoring="chips"), "6H N")
        assert (match.totals, match.winners) == ((59, -9), None)

    def test_after_the_last_round_the_most_chips_wins_and_a_pot_left_over_is_nobodys(self):
        match = play(at("hands: 6H / KS; passes: 1", (20, 30), scoring="chips", rounds=1), "end")
        assert (match.results[0].winners, match.totals, match.winners) == ((0,), (19, 29), (1,))

    def test_equal_chips_share_the_win(self):
        assert play(at("hands: 6H / KS; passes: 1", scoring="chips", rounds=1), "end").winners == (
            0,
            1,
        )


def racing(text, **rules):
    return at(text, scoring="corners", **rules)


class TestCorners:
    @pytest.mark.parametrize("deed", ["AH NE", "N>SE", "X1=AD NE"])
    def test_the_ace_collects_a_corner_by_a_card_or_a_pile_move(self, deed):
        match = play(racing("hands: 9S / AH X1 KD; N: 2H AS; NE: 2S; SE: 3C; turn: 1"), deed)
        assert match.position.collected == ((deed[-2:], 1),)
        assert view(match, None).standings == (0, 1)
        # It stays on the table, closed.
        assert refusal(match, f"KD {deed[-2:]}") == "Nothing goes on an ace."

    def test_an_ace_on_a_side_collects_nothing(self):
        assert play(racing("hands: AH 2C / 9S; N: 2S"), "AH N").position.collected == ()

    def test_an_empty_hand_always_plays_on(self):
        match = play(racing("hands: 6H / 9S; stock: 3H 4H", play_on=False), "6H N")
        assert drawn(match) == "hands: 3H / 9S; N: 6H; stock: 4H; drew; played"

    def test_with_the_stock_empty_a_last_card_ends_the_turn_and_the_player_is_skipped(self):
        match = play(racing("hands: 6H / 9S 2C / 4D 2D"), "6H N")
        assert (match.position.turn, match.position.over) == (1, False)
        assert play(match, "9S E", "end", "end").position.turn == 1

    def test_the_round_ends_when_all_four_are_collected_and_the_most_corners_wins(self):
        match = racing("hands: AH 2C / 9S; NW: 2S; stock: 3H; collected: NE=1 SE=1 SW=1")
        match = play(match, "AH NW")
        assert (match.results, match.winners) == ((RoundResult((1,), False, (1, 3)),), (1,))

    def test_it_ends_when_all_hands_are_empty_and_a_tie_goes_to_who_ran_out_first(self):
        match = racing("hands: 6H / 9S / 4D; turn: 1; collected: NE=0 SE=2")
        match = play(match, "9S N", "4D E", "6H S")
        assert match.results == (RoundResult((2,), False, (1, 0, 1)),)

    def test_when_it_is_blocked_only_the_corners_decide(self):
        match = play(racing("hands: KS KH /  / 4D; collected: NE=0; ran_out: 1"), "end", "end")
        assert match.results == (RoundResult((0,), True, (1, 0, 0)),)

    def test_a_tie_among_those_who_never_ran_out_is_shared(self):
        match = racing("hands: KS /  / 4D; collected: NE=0 SE=2; ran_out: 1")
        assert play(match, "end", "end").winners == (0, 2)

    def test_a_last_card_that_takes_the_last_corner_also_counts_as_running_out(self):
        match = racing("hands: AH / 9S; NW: 2S; collected: NE=1 SE=1 SW=0")
        assert play(match, "AH NW").winners == (0,)

    def test_under_stuck_a_player_who_ran_out_cannot_keep_the_round_alive(self):
        match = racing("hands: 6H / 9S; N: 7S; E: AH; S: AD; W: AC", block="stuck")
        assert play(match, "6H N").results[0].blocked
