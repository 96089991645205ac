"""The settings of a table, as the API takes them."""

from typing import Any

from msgspec import Struct, field

from game.engine.choosing import read_rules
from game.table.commands import Clock, check_one_time_limit
from game.table.entries import Days, Pace, Settings, UndoMode


class TableChoices(Struct, forbid_unknown_fields=True, kw_only=True):
    rules: dict[str, Any] = field(default_factory=dict)
    pace: Pace = "normal"
    undo: UndoMode = "free"
    hints: bool | None = None
    clock: Clock | None = None
    days: Days | None = None

    def __post_init__(self) -> None:
        check_one_time_limit(self.clock, self.days)

    def settings(self, players: int) -> Settings:
        rules = read_rules(self.rules, players)
        return Settings(rules, self.pace, self.undo, self.hints, self.clock, days=self.days)
