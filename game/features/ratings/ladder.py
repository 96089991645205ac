"""Where a player stands against the computers, and which level they might try next."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef

from accounts.models import User
from game.common.messages import Message, msg, plural_msg
from game.computer import levels
from game.computer.levels import LEVEL_TITLES, LEVELS, Level
from game.models import Round, Seat

LAST_GAMES: Final = 5
WINS_TO_MOVE_UP: Final = 4  # of those, with no hint or undo
LOSSES_TO_MOVE_DOWN: Final = 4  # in a row, for each opponent
_MOST_GAMES_READ: Final = 20


class SoloGame(NamedTuple):
    level: Level  # of the strongest opponent
    opponents: int
    won: bool
    assisted: bool


@dataclass(frozen=True)
class Standing:
    level: Level
    message: Message
    suggested: Level | None = None

    @property
    def invitation(self) -> Message | None:
        return self.suggested and msg("Play {level}", level=LEVEL_TITLES[self.suggested])


def standing(user: User) -> Standing | None:
    """At the level that the user last played. None before their first game against computers."""
    games = _latest_solo_games(user)
    return judge(games) if games else None


def judge(games: list[SoloGame]) -> Standing:
    """`games` are newest first."""
    level = games[0].level
    title = LEVEL_TITLES[level]
    harder, easier = levels.neighbor(level, 1), levels.neighbor(level, -1)
    run = list(takewhile(lambda game: game.level == level, games))
    wins = sum(game.won and not game.assisted for game in run[:LAST_GAMES])
    losses = len(list(takewhile(lambda game: not game.won, run)))
    if wins >= WINS_TO_MOVE_UP and harder != level:
        ready = msg("You keep beating {level}. Ready for {next}?", level=title)
        return Standing(level, ready.with_values(next=LEVEL_TITLES[harder]), harder)
    if losses >= LOSSES_TO_MOVE_DOWN * games[0].opponents and easier != level:
        rest = msg("{level} has won the last few. How about a game with {next}?", level=title)
        return Standing(level, rest.with_values(next=LEVEL_TITLES[easier]), easier)
    if harder == level:
        return Standing(level, msg("You are playing Expert, at the top of the ladder."))
    to_go = plural_msg(
        "Beat {level} {count} more time, with no hint or undo, to be ready for {next}.",
        "Beat {level} {count} more times, with no hint or undo, to be ready for {next}.",
        _wins_needed([game.won and not game.assisted for game in run]),
    )
    return Standing(level, to_go.with_values(level=title, next=LEVEL_TITLES[harder]))


def _wins_needed(wins: list[bool]) -> int:
    """In a row from now, as the older games drop out of the count."""
    more = range(1, WINS_TO_MOVE_UP + 1)
    return next(n for n in more if n + sum(wins[: LAST_GAMES - n]) >= WINS_TO_MOVE_UP)


def _latest_solo_games(user: User) -> list[SoloGame]:
    """Daily deals are left out, since the player did not choose their level."""
    others = Seat.objects.filter(table=OuterRef("table"), is_person=True)
    own = list(
        user.outcomes.filter(~Exists(others.exclude(number=OuterRef("seat"))))
        .filter(counts=True, table__daily=None)
        .annotate(assisted=Exists(Round.objects.filter(table=OuterRef("table"), assisted=True)))
        .order_by("-pk")
        .values_list("table", "won", "assisted")[:_MOST_GAMES_READ]
    )
    computers = Seat.objects.filter(table__in=[table for table, _, _ in own], is_person=False)
    kinds = list(computers.values_list("table", "kind"))
    games = []
    for table, won, assisted in own:
        against = [level for level in LEVELS for each in kinds if each == (table, level)]
        games += [SoloGame(against[-1], len(against), won, assisted)] if against else []
    return games
