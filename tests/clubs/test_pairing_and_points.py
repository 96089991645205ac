"""The pure parts: who sits with whom, what a place scores, and the order of the standings."""

from collections import Counter
from itertools import chain, combinations, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.features.tournaments import pairing
from game.features.tournaments.standings import Score, standings
from game.models import SeasonStanding

sizes = st.integers(2, 6)


def repeated_meetings(players, size, rounds, seat):
    earlier = []
    for number in range(rounds):
        earlier += seat(list(range(players)), size, earlier, Random(number))
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    return sum(times - 1 for times in met.values())


def test_tables_are_as_even_and_as_few_as_can_be():
    for players in range(2, 101):
        for size in range(2, 7):
            found = pairing.table_sizes(players, size)
            assert (sum(found), max(found) - min(found) <= 1, min(found) >= 2) == (
                players,
                True,
                True,
            )
            assert max(found) <= (3 if size == 2 else size)
            assert (len(found) - 1) * size < players
    assert pairing.table_sizes(14, 4) == [4, 4, 3, 3]


@settings(max_examples=30)
@given(st.integers(2, 40), sizes, st.integers())
def test_everyone_is_seated_once_and_the_same_way_by_any_process(count, size, seed):
    players = list(range(100, 100 + count))
    earlier = pairing.in_order(players, size)
    seating = pairing.mixed(players, size, earlier, Random(seed))
    assert sorted(chain(*seating)) == players
    assert list(map(len, seating)) == pairing.table_sizes(count, size)
    assert seating == pairing.mixed(players, size, earlier, Random(seed))


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(14, 4, 2), (100, 4, 4), (8, 2, 4), (36, 6, 2)]
)
def test_nobody_meets_twice_where_there_is_room_not_to(players, size, rounds):
    def by_lot(players, size, earlier, luck):
        return pairing.mixed(players, size, [], luck)

    assert repeated_meetings(players, size, rounds, by_lot) > 0
    assert repeated_meetings(players, size, rounds, pairing.mixed) == 0


@pytest.mark.parametrize(("players", "size"), [(5, 2), (7, 2), (9, 2)])
def test_players_take_turns_at_the_table_of_three(players, size):
    for seed in range(20):
        earlier, luck = [], Random(seed)
        for _ in range(3):
            earlier += pairing.mixed(range(players), size, earlier, luck)
        largest = max(map(len, earlier))
        times = [sum(p in t for t in earlier if len(t) == largest) for p in range(players)]
        assert max(times) - min(times) <= 1


@pytest.mark.parametrize("rounds", [3, 4])
def test_with_five_at_tables_of_two_nobody_is_at_the_table_of_three_in_every_round(rounds):
    for seed in range(50):
        earlier, luck = [], Random(seed)
        for _ in range(rounds - 1):
            earlier += pairing.mixed(range(5), 2, earlier, luck)
        ranked = luck.sample(range(5), 5)
        last = pairing.in_order(ranked, 2, earlier)
        assert last[0][:2] == ranked[:2]
        assert max(Counter(chain(*(t for t in earlier + last if len(t) == 3))).values()) < rounds


def test_the_leaders_sit_together():
    assert pairing.in_order([7, 3, 9, 1, 5, 2, 8], 4) == [[7, 3, 9, 1], [5, 2, 8]]


@given(st.integers(2, 20), sizes, st.integers(0, 4), st.randoms(use_true_random=False))
def test_standings_add_up_and_are_in_the_stated_order(count, size, rounds, luck):
    players, games = list(range(count)), []
    for _ in range(rounds):
        for table in pairing.in_order(luck.sample(players, count), size):
            scored = [luck.choice([0, 60, 120]) for _ in table]
            games.append(
                [Score(p, s, s == max(scored)) for p, s in zip(table, scored, strict=True)]
            )
    found = standings(players, games)
    assert sorted(line.player for line in found) == players
    for line in found:
        own = [score for score in chain(*games) if score.player == line.player]
        assert (line.points, line.wins) == (sum(s.points for s in own), sum(s.won for s in own))
        assert line.place == 1 + sum(other[2:] > line[2:] for other in found)
    assert all(above[2:] >= below[2:] for above, below in pairwise(found))
    assert set(found) == set(standings(players[::-1], games[::-1]))


def test_a_tie_goes_to_whoever_met_stronger_players():
    def game(winner, loser):
        return [Score(winner, 120, True), Score(loser, 0, False)]

    found = standings([1, 2, 3, 4, 5, 6], [game(1, 2), game(3, 4), game(5, 6), game(4, 6)])
    assert [(line.place, line.player) for line in found[:4]] == [(1, 3), (2, 4), (3, 1), (3, 5)]


def test_in_a_club_neither_one_lucky_game_nor_many_middling_ones_come_first():
    lucky, keen, good = (
        SeasonStanding(games=1, wins=1, points=120),
        SeasonStanding(games=200, wins=100, points=200 * 60),
        SeasonStanding(games=20, wins=15, points=15 * 120),
    )
    assert good.score > lucky.score > keen.score == SeasonStanding().score
