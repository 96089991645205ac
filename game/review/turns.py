"""The review of a round: how the chances went, and the turns that could have gone better."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Final, Literal

from msgspec import Struct

from game.common.messages import Text
from game.computer import descriptions, going_out
from game.computer.expert import search
from game.computer.expert.judge import Judge
from game.engine import piles
from game.engine.actions import Move, Play
from game.engine.cards import Cards, is_joker
from game.engine.match import Match
from game.engine.piles import Piles
from game.engine.view import View, view
from game.review.chances import chances

# Players can pass for ever, and the work must be bounded. It is the last turns that are reviewed.
MOST_TURNS: Final = 120
MOST_MOMENTS: Final = 3
LEAST_LOSS: Final = 0.02


class Point(Struct, frozen=True):
    step: int
    chances: list[float]


class Moment(Struct, frozen=True):
    """A turn, and a better way to have played it."""

    step: int
    seat: int
    could_go_out: bool
    loss: float  # as Expert sees it from that seat: of the chance to win, unless points count
    better: list[Text]
    piles: Piles
    hand: Cards


class Review(Struct, frozen=True):
    points: list[Point]
    moments: list[Moment]
    judged: Literal["win", "score", "nothing"]  # what the turns were judged by


def review(steps: Sequence[Match], people: Collection[int]) -> Review:
    """`steps` are the deal and each action. It tells people's slips, and anyone's missed win."""
    marks = [*turn_starts(steps)[-MOST_TURNS:], len(steps) - 1]
    found = [m for start, end in pairwise(marks) if (m := _judge_turn(steps, start, end, people))]
    slips = sorted((m for m in found if not m.could_go_out), key=lambda m: -m.loss)[:MOST_MOMENTS]
    moments = sorted([*slips, *(m for m in found if m.could_go_out)], key=lambda m: m.step)
    points, scoring = [Point(mark, chances(steps[mark])) for mark in marks], steps[0].scoring
    if not scoring.has_going_out:
        return Review(points, [], "nothing")
    return Review(points, moments, "win" if scoring.has_one_round else "score")


def turn_starts(steps: Sequence[Match]) -> list[int]:
    turns = [step.position.turn for step in steps if not step.position.over]
    return [index for index, turn in enumerate(turns) if not index or turn != turns[index - 1]]


def _judge_turn(
    steps: Sequence[Match], start: int, end: int, people: Collection[int]
) -> Moment | None:
    seat = steps[start].position.turn
    seen, last = view(steps[start], seat), steps[end - 1].position
    if not steps[end].position.hands[seat] or not seen.scoring.has_going_out:
        return None
    made = Judge(seen).value(last.piles, last.hand)
    if way_out := _way_out(seen):
        return _moment(seen, start, way_out, 1 - made)
    # A turn in which a card was drawn midway was not played on what was known at its start.
    # And Expert cannot value a joker.
    if seat not in people or len(last.stock) != seen.stock or any(map(is_joker, seen.hand)):
        return None
    best = search.best_plan(seen)
    if best is None or best.value - made < LEAST_LOSS:
        return None
    return _moment(seen, start, best.actions, best.value - made)


def _way_out(seen: View) -> list[Play | Move]:
    table, hand, actions = seen.piles, seen.hand, []
    while seen.last_card_wins and hand and (step := going_out.first_step(seen.rules, table, hand)):
        actions.append(step)
        table, hand = piles.after(table, hand, step)
    return [] if hand else actions


def _moment(seen: View, step: int, actions: Sequence[Play | Move], loss: float) -> Moment:
    table, hand = seen.piles, seen.hand
    told: list[Text] = []
    for action in actions:
        told.append(descriptions.describe_action(seen.rules, table, action))
        table, hand = piles.after(table, hand, action)
    goes_out = not hand and seen.last_card_wins
    return Moment(step, seen.seat or 0, goes_out, round(loss, 3), told, table, hand)
