"""How a house rule is put to players."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Value: TypeAlias = str | int | bool
Group: TypeAlias = Literal["The deal", "Drawing", "Playing", "Ending a round", "Scoring"]


@dataclass(frozen=True, eq=False)
class Option:
    group: Group
    title: str
    # A sentence for each value, the standard one first. A number has one `sentence` instead.
    choices: dict[Value, str] = field(default_factory=dict)
    sentence: str = ""
    # For an option that means something under only some scoring systems.
    only_with: tuple[str, ...] = ()
    not_with: tuple[str, ...] = ()
    # What this site chose where the sources are silent or unclear.
    ruling: str = ""

    def describe(self, value: Value) -> str:
        return self.choices[value] if self.choices else self.sentence.format(value)

    def applies(self, scoring: str) -> bool:
        return scoring not in self.not_with and scoring in (self.only_with or (scoring,))
