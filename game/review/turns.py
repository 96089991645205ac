"""The review of a round: how the chances went, and the turns that could have gone better."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from game.common.messages import Message, Text
from game.computer.expert.judge import AIMS
from game.computer.levels import Level
from game.engine import piles
from game.engine.actions import Move, Play
from game.engine.cards import piece
from game.engine.match import Match
from game.engine.piles import Piles
from game.engine.position import Position
from game.review import reasons
from game.review.chances import chances
from game.review.comparison import Comparison

# Players can pass for ever, and the work must be bounded. It is the last turns that are reviewed.
MOST_TURNS: Final = 120
MOST_MOMENTS: Final = 3  # for each person
LEAST_LOSS: Final = 0.02


class Point(Struct, frozen=True):
    step: int
    chances: list[float]


class Moment(Struct, frozen=True):
    """A turn, a better way to have played it, and why."""

    step: int
    last_step: int
    seat: int
    could_go_out: bool
    loss: float  # of the chance to win the match, as the network sees it from that seat
    reason: Message
    other: int | None  # the seat that `reason` has a `{name}` for
    better: list[Text]
    plays: list[Play | Move]  # the better turn. `better` has a sentence for each, and its ending.


class Review(Struct, frozen=True):
    points: list[Point]
    moments: list[Moment]
    judged: Literal["win", "score", "nothing"]  # what the turns were judged by


def review(steps: Sequence[Match], coaches: Mapping[int, Level]) -> Review:
    """`steps` are the deal and each action. `coaches` has a level for each person's seat."""
    marks = [*turn_starts(steps)[-MOST_TURNS:], len(steps) - 1]
    points, scoring = [Point(mark, chances(steps[mark])) for mark in marks], steps[0].scoring
    if not scoring.has_going_out:
        return Review(points, [], "nothing")
    slips = []
    for start, end in pairwise(marks):
        coach = coaches.get(steps[start].position.turn)
        # A turn in which a card was drawn midway was not played on what was known at its start.
        if coach and end_of_turn(steps, start) == end:
            slip = Comparison(steps[start], stopping_place(steps, start, end), coach)
            if slip.made.hand and (slip.could_go_out or slip.loss >= LEAST_LOSS):
                slips.append((slip, start, end))

    moments: list[Moment] = []
    for slip, start, end in sorted(
        slips, key=lambda each: (not each[0].could_go_out, -each[0].loss)
    ):
        # Each of a person's notes makes a different point. A slip with no new one is left out.
        told = {moment.reason.parts[0] for moment in moments if moment.seat == slip.seat}
        found = reasons.for_slip(slip, _until_next_turn(steps, end, slip.seat))
        reason = next((each for each in found if each.message.parts[0] not in told), None)
        if reason and len(told) < MOST_MOMENTS:
            where = start, end, slip.seat, slip.could_go_out, round(slip.loss, 3)
            told_as = reason.message, reason.other, slip.instructions(reason.played)
            moments.append(Moment(*where, *told_as, slip.plays))
    moments.sort(key=lambda moment: moment.step)
    return Review(points, moments, "score" if steps[0].rules.scoring in AIMS else "win")


def turn_starts(steps: Sequence[Match]) -> list[int]:
    turns = [step.position.turn for step in steps if not step.position.over]
    return [index for index, turn in enumerate(turns) if not index or turn != turns[index - 1]]


def end_of_turn(steps: Sequence[Match], start: int) -> int | None:
    """The first step at which the turn is over or has drawn a card, if there is one yet."""
    first = steps[start].position
    for index in range(start + 1, len(steps)):
        now = steps[index].position
        if now.over or now.turn != first.turn or len(now.stock) != len(first.stock):
            return index
    return None


def stopping_place(steps: Sequence[Match], start: int, end: int) -> Position:
    """The turn's last position before any draw."""
    first = steps[start].position
    table = _without_drawn_kings(first, steps[end].position)
    laid = {piece(card) for pile in table.values() for card in pile}
    return replace(first.with_hand(tuple(c for c in first.hand if c not in laid)), piles=table)


def _without_drawn_kings(before: Position, after: Position) -> Piles:
    """The piles afterward, less any king that went straight from the stock to a corner."""
    return {n: () if pile and pile[0] in before.stock else pile for n, pile in after.piles.items()}


def _until_next_turn(steps: Sequence[Match], end: int, seat: int) -> list[reasons.Reply]:
    """The others' plays and moves, from the step at which the seat's turn ended."""
    replies = []
    for before, after in pairwise(step.position for step in steps[end:]):
        if before.turn == seat:
            break
        if action := _action_between(before, after):
            replies.append(
                reasons.Reply(before.turn, action, before.piles, not after.hands[before.turn])
            )
    return replies


def _action_between(before: Position, after: Position) -> Play | Move | None:
    table = _without_drawn_kings(before, after)
    grown = [name for name in piles.PILE_NAMES if len(table[name]) > len(before.piles[name])]
    emptied = [side for side in piles.SIDES if before.piles[side] and not after.piles[side]]
    if not grown:
        return None
    card, _, name = after.piles[grown[0]][-1].partition("=")
    return Move(emptied[0], grown[0]) if emptied else Play(card, grown[0], name or None)
