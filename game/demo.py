"""Made-up accounts with real games: computers play every seat, through the usual log."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Final

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from game.computer import levels
from game.engine.rules import Rules
from game.engine.view import view
from game.live import autopilot, direct, founding, proposing, recording
from game.live.entries import Acted, Entry, Sat, SeatKind, Settings
from game.live.judging.matches import deal
from game.live.scene import Scene
from game.models import LogRow, Table

DAYS: Final = 30
SECONDS_PER_PLAY: Final = timedelta(seconds=4)
RULES: Final = (
    *[Rules()] * 6,
    Rules(jokers=True),
    Rules(scoring="corners"),
    Rules(scoring="penalty", target=15),
    Rules(scoring="chips", rounds=3),
)


def play_games(host: User, friends: Sequence[User], count: int, luck: Random) -> None:
    """Spread over the last month. One in twenty is left in play, at the host's turn."""
    ages = sorted((luck.uniform(0.1, DAYS - 1) for _ in range(count)), reverse=True)
    for number, age in enumerate(ages):
        joining = luck.sample(friends, luck.randint(0, len(friends)))
        computers: list[SeatKind] = luck.choices(["easy", "smart"], k=luck.randint(not joining, 2))
        began = timezone.now() - timedelta(days=age)
        finish = number < count - count // 20
        _play_game([host, *joining], computers, luck.choice(RULES), began, finish)


@transaction.atomic
def _play_game(
    users: list[User], computers: list[SeatKind], rules: Rules, began: datetime, finish: bool
) -> None:
    people: list[SeatKind] = ["human"] * len(users)
    table = founding.host_table(users[0].pk, people + computers, Settings(rules))
    Table.objects.filter(pk=table.pk).update(created_at=began)
    LogRow.objects.filter(table=table).update(created_at=began)
    scene = replace(direct.look(table), now=began)
    for seat, user in enumerate(users[1:], 1):
        scene = _commit(table, replace(scene, user_id=user.pk), Sat(seat, ""))
    while scene.state.phase != "finished" and (finish or scene.state.turn != 0):
        scene = _commit(table, scene, _next_entry(scene))


def _next_entry(scene: Scene) -> Entry:
    state = scene.state
    if state.match is None or state.turn is None:
        return deal(state, scene.secret)
    by_a_computer = autopilot.next_entry(state, scene.secret)
    seen = view(state.match, state.turn)
    return by_a_computer or Acted(state.turn, levels.choose("smart", seen, seed=""))


def _commit(table: Table, scene: Scene, entry: Entry) -> Scene:
    change = proposing.of_entry(table.pk, scene, entry)
    recording.append([change])
    return replace(scene, state=change.state, now=scene.now + SECONDS_PER_PLAY)
