"""Tells a player how another try at a turn compares with the game, and with the coach."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from game.common.messages import Message, Text, msg
from game.computer.levels import Level
from game.engine.actions import Move, Play
from game.engine.match import Match
from game.engine.position import Position
from game.review import reasons
from game.review.comparison import Comparison

Grade: TypeAlias = Literal["best", "better", "same", "worse"]
CLOSE_ENOUGH: Final = 0.01  # of the chance to win


class Verdict(NamedTuple):
    grade: Grade
    message: Message
    better: tuple[Text, ...] = ()
    plays: tuple[Play | Move, ...] = ()


def judge(
    start: Match, tried: Position, in_the_game: Position, coach: Level, names: Sequence[str]
) -> Verdict:
    turn = Comparison(start, tried, coach)
    if not tried.hand and turn.seen.last_card_wins:
        return Verdict("best", msg("You went out, and that wins the round."))
    if turn.loss < CLOSE_ENOUGH and not turn.could_go_out:
        return Verdict("best", msg("The coach has no better turn than that."))
    gain = turn.value(*turn.made) - turn.value(in_the_game.piles, in_the_game.hand)
    grade: Grade = "same" if abs(gain) < CLOSE_ENOUGH else "better" if gain > 0 else "worse"
    reason = next(reasons.for_slip(turn, ()), reasons.PLAIN)
    message = reason.message.with_values(name=names[reason.other or 0])
    return Verdict(grade, message, tuple(turn.instructions(reason.played)), tuple(turn.plays))
