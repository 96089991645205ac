"""A match: rounds that are scored together."""

from msgspec import Struct
from msgspec.structs import replace

from game.common.messages import Text
from game.engine import round as rounds
from game.engine.actions import Action
from game.engine.cards import Cards
from game.engine.dealing import hand_sizes, lay_out
from game.engine.events import Events, RoundBegan, RoundEnded
from game.engine.position import Position, next_of
from game.engine.rules import Rules
from game.engine.scoring import SYSTEMS, scoring_of
from game.engine.scoring.base import RoundResult, Scoring, Seats, Totals


class Match(Struct, frozen=True, gc=False):
    rules: Rules
    position: Position
    starter: int  # who began the current round
    totals: Totals  # as of the last finished round
    results: tuple[RoundResult, ...] = ()
    workings: tuple[Text, ...] = ()  # the arithmetic of a round that has just ended
    winners: Seats | None = None

    @property
    def scoring(self) -> Scoring:
        return scoring_of(self.rules)

    @property
    def round(self) -> int:
        return len(self.results) + (0 if self.position.over else 1)

    @property
    def dropped_out(self) -> Seats:
        out = self.scoring.dropped_out(self.rules, self.totals)
        return tuple(seat for seat in out if seat not in (self.winners or ()))

    @property
    def next_starter(self) -> int:
        still_in = [seat for seat in range(len(self.totals)) if seat not in self.dropped_out]
        return next_of(still_in, after=self.starter)


def deal(
    rules: Rules,
    deck: Cards,
    players: int,
    first: int,
    earlier: Match | None = None,
    fewer_cards: tuple[int, ...] = (),
) -> tuple[Match, Events]:
    """Begin a match's first round, or the round that follows those of `earlier`."""
    sizes = hand_sizes(rules, players, earlier.dropped_out if earlier else (), fewer_cards)
    position, events = rounds.begin_turn(rules, lay_out(rules, deck, sizes, first))
    if earlier:
        position = replace(position, carried=earlier.scoring.carried_over(earlier.position))
    totals = earlier.totals if earlier else (SYSTEMS[rules.scoring].starting_total,) * players
    results = earlier.results if earlier else ()
    return Match(rules, position, first, totals, results), (RoundBegan(first), *events)


def act(match: Match, action: Action) -> tuple[Match, Events]:
    """Make an action, and score the round if it ends. Raises IllegalActionError."""
    position, events = rounds.act(match.rules, match.position, action)
    match = replace(match, position=position)
    return _scored(match) if position.over else match, events


def stop(match: Match) -> tuple[Match, Events]:
    """End a match early, in favor of the leader. A round in play does not count.

    A first round that is stopped this way is scored as if it were blocked.
    """
    events: Events = ()
    if not match.results:
        match = _scored(replace(match, position=replace(match.position, over=True, blocked=True)))
        events = (RoundEnded(went_out=None),)
    return replace(match, winners=match.scoring.leaders(match.results, match.totals)), events


def _scored(match: Match) -> Match:
    scoring, position, seats = match.scoring, match.position, range(len(match.totals))
    points = tuple(scoring.points(position, match.totals, seat) for seat in seats)
    result = RoundResult(scoring.round_winners(position), position.blocked, points)
    results = (*match.results, result)
    totals = tuple(match.totals[seat] + points[seat] for seat in seats)
    return replace(
        match,
        totals=totals,
        results=results,
        workings=tuple(scoring.working(position, match.totals, seat) for seat in seats),
        winners=scoring.match_winners(match.rules, results, totals),
    )
