"""A family's own cost for each rank: the usual tables, reading typed ones, and describing them."""

import re
from itertools import groupby
from typing import Annotated, Final, TypeAlias

from msgspec import Meta

from game.common.messages import Message, Text, context_msg, listed, msg

HIGHEST: Final = 100
# From the ace to the king.
RankCosts: TypeAlias = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=HIGHEST)], ...], Meta(min_length=13, max_length=13)
]

RANK_NAMES: Final[tuple[Text, ...]] = (
    context_msg("rank", "Ace"),
    *map(str, range(2, 11)),
    context_msg("rank", "Jack"),
    context_msg("rank", "Queen"),
    context_msg("rank", "King"),
)
USUAL_TABLES: Final[dict[tuple[int, ...], Message]] = {
    (1,) * 13: msg("Every card 1"),
    (*range(1, 11), 10, 10, 10): msg("Ace 1, pictures 10"),
    (*range(1, 14),): msg("Ace 1 up to king 13"),
}
WHAT_IS_ALLOWED: Final = msg(
    "Give 13 whole numbers from 0 to {most}, for the ace to the king. One must be above 0.",
    most=HIGHEST,
)


def split_typed(text: str) -> list[str] | None:
    """The numbers of "1/2/3", "1, 2, 3" or "1 2 3". An empty place stays, to be refused."""
    text = text.strip(" .,;[]()")
    return re.split(r"\s*[/,;]\s*|\s+", text) if text else None


def describe(costs: tuple[int, ...], with_jokers: bool) -> Text:
    """Such as "Ace = 15, 2 to 10 = 5, Jack to King = 10"."""
    parts: list[tuple[Text, int]] = []
    for cost, run in groupby(zip(RANK_NAMES, costs, strict=True), key=lambda pair: pair[1]):
        first, *others = (name for name, _ in run)
        ranks = msg("{least} to {most}", least=first, most=others[-1]) if others else first
        parts.append((ranks, cost))
    if with_jokers:
        parts.append((context_msg("rank", "Joker"), max(costs)))
    return listed([msg("{ranks} = {cost}", ranks=ranks, cost=cost) for ranks, cost in parts])
