"""Made-up accounts with real games: computers play every seat, through the usual log."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Final

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from game.common.clock import Clock
from game.computer import levels
from game.engine.rules import Rules
from game.engine.view import view
from game.models import Club, LogRow, Table
from game.services.blocking_table import BlockingTable
from game.services.create_table import create_table
from game.table import autoplay
from game.table.commands import SitCommand
from game.table.context import CommandContext
from game.table.decide.matches import deal
from game.table.entries import Acted, Entry, Kind, SeatKind, Settings

DAYS: Final = 30
TIME_PER_PLAY: Final = timedelta(seconds=4)
RULES: Final = (
    *[Rules()] * 6,
    Rules(jokers=True),
    Rules(scoring="corners"),
    Rules(scoring="penalty", target=15),
    Rules(scoring="chips", rounds=3),
)


def play_games(host: User, friends: Sequence[User], count: int, luck: Random) -> None:
    """Play games dated over the last month. One in twenty is left in play, at the host's turn."""
    ages = sorted((luck.uniform(0.1, DAYS - 1) for _ in range(count)), reverse=True)
    for number, age in enumerate(ages):
        joining = luck.sample(friends, luck.randint(0, len(friends)))
        computers: list[SeatKind] = luck.choices(["easy", "smart"], k=luck.randint(not joining, 2))
        began = timezone.now() - timedelta(days=age)
        finish = number < count - count // 20
        play_game([host, *joining], computers, luck.choice(RULES), began, finish)


class MadeUpClock(Clock):
    def __init__(self, time: datetime) -> None:
        self.time = time

    def now(self) -> datetime:
        return self.time


@transaction.atomic
def play_game(
    users: list[User],
    computers: list[SeatKind],
    rules: Rules,
    began: datetime,
    finish: bool,
    club: Club | None = None,
) -> None:
    people: list[SeatKind] = ["human"] * len(users)
    kind: Kind = "club" if club else "own"
    stored = create_table([users[0].pk], None, people + computers, Settings(rules), kind, club=club)
    Table.objects.filter(pk=stored.pk).update(created_at=began)
    LogRow.objects.filter(table=stored).update(created_at=began)
    clock = MadeUpClock(began)
    table = BlockingTable(stored, clock)
    for user in users[1:]:
        table.submit(user.pk, SitCommand(id="demo"))
    play_on(stored, clock, finish)


def play_on(stored: Table, clock: MadeUpClock, finish: bool = True) -> None:
    """To the end, or else to the first seat's turn."""
    table = BlockingTable(stored, clock)
    while (state := table.state).phase != "finished" and (finish or state.turn != 0):
        clock.time += TIME_PER_PLAY
        table.change(_next_entry)


def _next_entry(context: CommandContext) -> Entry:
    state = context.state
    if state.match is None or state.turn is None:
        return deal(state, context.secret)
    by_a_computer = autoplay.next_entry(state, context.secret)
    seen = view(state.match, state.turn)
    return by_a_computer or Acted(state.turn, levels.choose("smart", seen, seed=""))
