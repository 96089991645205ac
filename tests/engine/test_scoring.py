from msgspec.structs import replace

from game.engine.scoring import RoundResult
from tests.support.positions import at, play


def after_earlier(points, text, **rules):
    return replace(at(text, **rules), results=(RoundResult((0,), False, points),))


def test_a_penalty_match_goes_on_below_the_target():
    match = play(after_earlier((3, 13), "hands: 6H / KS 2D", scoring="penalty"), "6H N")
    assert (match.totals, match.winners) == ((3, 24), None)


def test_reaching_the_target_ends_the_match_and_the_lowest_total_wins():
    match = after_earlier((9, 14, 2), "hands: 6H / KS 2D / 3C", scoring="penalty")
    match = play(match, "6H N")
    assert (match.totals, match.results[-1].winners, match.winners) == ((9, 25, 3), (0,), (2,))


def test_equal_lowest_totals_share_the_match():
    match = after_earlier((3, 0, 2), "hands: 6H / KS / 3C", scoring="penalty", target=10)
    assert play(match, "6H N").winners == (0, 2)
