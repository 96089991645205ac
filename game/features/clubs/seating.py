"""Splits the people who are to play among tables. Pure."""

from collections.abc import Collection, Mapping, Sequence


def even_tables(
    people: Sequence[int], most: int, apart: Mapping[int, Collection[int]]
) -> list[list[int]]:
    """As few tables as hold them, which differ in size by one at most.

    Nobody sits with someone whom they are to be kept `apart` from, which may take one table more.
    If that is not enough, or someone would sit alone, people are left out, the last ones first.
    """
    seated = list(people)

    def conflicts(person: int) -> int:
        return sum(other in seated for other in apart.get(person, ()))

    while len(seated) > 1:
        fewest = -(-len(seated) // most)
        hardest_first = sorted(seated, key=conflicts, reverse=True)
        for count in fewest, fewest + 1:
            if tables := _spread(hardest_first, count, apart):
                return tables
        seated.remove(max(reversed(seated[1:]), key=conflicts))
    return []


def _spread(
    people: Sequence[int], count: int, apart: Mapping[int, Collection[int]]
) -> list[list[int]] | None:
    """Each goes to the emptiest table that they can. None unless that gives even tables."""
    tables: list[list[int]] = [[] for _ in range(count)]
    for person in people:
        avoided = set(apart.get(person, ()))
        if not (allowed := [table for table in tables if avoided.isdisjoint(table)]):
            return None
        min(allowed, key=len).append(person)
    sizes = [len(table) for table in tables]
    return tables if min(sizes) >= max(2, max(sizes) - 1) else None
