"""Who sits with whom in a round. Pure."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, permutations
from random import Random
from typing import Final, TypeAlias

Seating: TypeAlias = list[list[int]]  # the players at each table

SWAPS_TRIED_PER_PLAYER: Final = 150


def table_sizes(players: int, size: int) -> list[int]:
    """As even as can be, the larger first. With tables of two, an odd player makes one of three."""
    tables = min(-(-players // size), players // 2)
    return [players // tables + (number < players % tables) for number in range(tables)]


def in_order(players: Sequence[int], size: int, earlier: Collection[Sequence[int]] = ()) -> Seating:
    """The first few sit together, then the next few, and so on.

    A table with an extra player goes at whichever end has sat at one less. Where both ends would
    take someone who has sat at one the most, the next in order has their seat.
    """
    sizes, crowded = table_sizes(len(players), size), _times_crowded(earlier, size)
    swapped = [*players[:size], *players[size : size + 2][::-1], *players[size + 2 :]]

    def times(seating: Seating) -> list[int]:
        return sorted(crowded[p] for table in seating if len(table) > size for p in table)[::-1]

    best = min(_split(players, sizes), _split(players, sizes[::-1]), key=times)
    return min(best, _split(swapped, sizes), key=lambda seating: times(seating)[:1])


def mixed(
    players: Sequence[int], size: int, earlier: Collection[Sequence[int]], luck: Random
) -> Seating:
    """Shuffles, and then swaps pairs of players for as long as that lessens repeated meetings.

    Players take turns at a table with an extra player.
    """
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    crowded = _times_crowded(earlier, size)
    shuffled = sorted(luck.sample(players, len(players)), key=crowded.__getitem__)
    seating = _split(shuffled, table_sizes(len(players), size))

    def repeats(player: int, table: list[int], without: int) -> int:
        # Squared, so that a third meeting is worse than two second ones.
        return sum(met[player, other] ** 2 for other in table if other != without)

    for _ in range(SWAPS_TRIED_PER_PLAYER * len(players) if met and len(seating) > 1 else 0):
        here, there = luck.sample(seating, 2)
        one, other = luck.choice(here), luck.choice(there)
        if max(len(here), len(there)) > size and crowded[one] != crowded[other]:
            continue
        # An even swap is made too, since it can open the way to a better one.
        if repeats(one, there, other) + repeats(other, here, one) <= repeats(
            one, here, one
        ) + repeats(other, there, other):
            here[here.index(one)], there[there.index(other)] = other, one
    return seating


def _split(players: Sequence[int], sizes: Iterable[int]) -> Seating:
    waiting = iter(players)
    return [list(islice(waiting, count)) for count in sizes]


def _times_crowded(earlier: Collection[Sequence[int]], size: int) -> Counter[int]:
    return Counter(player for table in earlier if len(table) > size for player in table)
