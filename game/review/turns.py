"""The review of a round: how the chances went, and the turns that could have gone better."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise
from typing import Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.common.messages import Message
from game.computer.expert.judge import AIMS
from game.computer.levels import Level
from game.engine import piles
from game.engine.actions import Move, Play
from game.engine.cards import Card, piece
from game.engine.match import Match
from game.engine.piles import Piles
from game.engine.position import Position
from game.review import accuracy, habits, luck, reasons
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
    better: list[Message]
    plays: list[Play | Move]  # the better turn. `better` has a sentence for each, and its ending.


class Slip(Struct, frozen=True):
    """A turn that shows a habit."""

    step: int
    seat: int
    habit: habits.Habit
    card: Card
    loss: float


class Review(Struct, frozen=True):
    points: list[Point]
    moments: list[Moment]  # the few that matter most
    other_moments: list[Moment]  # on every other slip
    judged: Literal["win", "score", "nothing"]  # what the turns were judged by
    slips: list[Slip]
    # These three are by seat.
    accuracy: list[int | None]  # None unless a person there made a choice that can be judged
    luck: list[float]
    play: list[float]


class JudgedTurn(NamedTuple):
    compared: Comparison  # with the turn that the hints would have given
    start: int
    end: int

    @property
    def is_slip(self) -> bool:
        turn = self.compared
        return bool(turn.made.hand) and (turn.could_go_out or turn.loss >= LEAST_LOSS)


def review(
    steps: Sequence[Match], coaches: Mapping[int, Level], not_by_people: Set[int] = frozenset()
) -> Review:
    """`steps` are the deal and each action. `coaches` has a level for each person's seat.

    A turn is not judged if a step of it is in `not_by_people`, as a stand-in's plays are.
    """
    judged, by_the_cards = judge(steps, coaches, not_by_people), luck.of_the_cards(steps)
    aim: Final = "score" if steps[0].rules.scoring in AIMS else "win"
    moments = notes(steps, judged)
    noted = {moment.step for moment in moments}
    others = (each for each in judged if each.is_slip and each.start not in noted)
    return Review(
        points=[Point(mark, _rounded(chances(steps[mark]))) for mark in _marks(steps)],
        moments=moments,
        other_moments=[
            _moment(each, next(_reasons(steps, each), reasons.PLAIN)) for each in others
        ],
        judged=aim if steps[0].scoring.has_going_out else "nothing",
        slips=slips(judged),
        accuracy=[_accuracy(steps, judged, seat) for seat in range(len(by_the_cards))],
        luck=_rounded(by_the_cards),
        play=_rounded(luck.of_the_play(steps, by_the_cards)),
    )


def judge(
    steps: Sequence[Match], coaches: Mapping[int, Level], not_by_people: Set[int] = frozenset()
) -> list[JudgedTurn]:
    judged = []
    for start, end in pairwise(_marks(steps) if steps[0].scoring.has_going_out else ()):
        coach = coaches.get(steps[start].position.turn)
        is_own = not_by_people.isdisjoint(range(start + 1, end + 1))
        # A turn in which a card was drawn midway was not played on what was known at its start.
        if coach and is_own and end_of_turn(steps, start) == end:
            compared = Comparison(steps[start], stopping_place(steps, start, end), coach)
            judged.append(JudgedTurn(compared, start, end))
    return judged


def slips(judged: Sequence[JudgedTurn]) -> list[Slip]:
    return [
        Slip(each.start, each.compared.seat, *shown, round(each.compared.loss, 3))
        for each in judged
        if each.is_slip and (shown := habits.shown_by(each.compared))
    ]


def notes(steps: Sequence[Match], judged: Sequence[JudgedTurn]) -> list[Moment]:
    moments: list[Moment] = []
    for slip in sorted(
        (each for each in judged if each.is_slip),
        key=lambda each: (not each.compared.could_go_out, -each.compared.loss),
    ):
        # Each of a person's notes makes a different point. A slip with no new one is left out.
        told = {each.reason.parts[0] for each in moments if each.seat == slip.compared.seat}
        found = _reasons(steps, slip)
        reason = next((each for each in found if each.message.parts[0] not in told), None)
        if reason and len(told) < MOST_MOMENTS:
            moments.append(_moment(slip, reason))
    return sorted(moments, key=lambda moment: moment.step)


def _reasons(steps: Sequence[Match], slip: JudgedTurn) -> Iterator[reasons.Reason]:
    return reasons.for_slip(slip.compared, _until_next_turn(steps, slip.end, slip.compared.seat))


def _moment(slip: JudgedTurn, reason: reasons.Reason) -> Moment:
    turn = slip.compared
    where = slip.start, slip.end, turn.seat, turn.could_go_out, round(turn.loss, 3)
    told_as = reason.message, reason.other, turn.instructions(reason.played)
    return Moment(*where, *told_as, turn.plays)


def _accuracy(steps: Sequence[Match], judged: Sequence[JudgedTurn], seat: int) -> int | None:
    return accuracy.of_round(
        [
            accuracy.of_turn(steps[start], stopping_place(steps, start, end))
            for turn, start, end in judged
            if turn.seat == seat and len(turn.seen.legal) > 1
        ]
    )


def _marks(steps: Sequence[Match]) -> list[int]:
    return [*turn_starts(steps)[-MOST_TURNS:], len(steps) - 1]


def _rounded(shares: Iterable[float]) -> list[float]:
    return [round(share, 4) for share in shares]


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
