"""A match: rounds that are scored together."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine import round as rounds
from game.engine.actions import Action
from game.engine.cards import Cards
from game.engine.events import Events
from game.engine.position import Position
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS, RoundResult


class Match(Struct, frozen=True):
    rules: Rules
    position: Position
    starter: int  # who began the current round
    results: tuple[RoundResult, ...] = ()
    winners: tuple[int, ...] | None = None

    @property
    def round(self) -> int:
        return len(self.results) + (0 if self.position.over else 1)

    @property
    def totals(self) -> tuple[int, ...]:
        seats = range(len(self.position.hands))
        return tuple(sum(result.points[seat] for result in self.results) for seat in seats)

    @property
    def next_starter(self) -> int:
        return (self.starter + 1) % len(self.position.hands)


def deal(
    rules: Rules, deck: Cards, players: int, first: int, results: tuple[RoundResult, ...] = ()
) -> tuple[Match, Events]:
    """Begin a round, after the rounds whose `results` are given."""
    position, events = rounds.deal(rules, deck, players, first)
    return Match(rules, position, first, results), events


def act(match: Match, action: Action) -> tuple[Match, Events]:
    """Make an action, and score the round if it ends. Raises IllegalActionError."""
    position, events = rounds.act(match.rules, match.position, action)
    match = replace(match, position=position)
    if position.over:
        scoring = SYSTEMS[match.rules.scoring]
        match = replace(match, results=(*match.results, scoring.score_round(position)))
        match = replace(match, winners=scoring.match_winners(match.rules, match.totals))
    return match, events
