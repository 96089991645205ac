"""The title and the sentences that describe a house rule to players."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from game.common.messages import Message

Value: TypeAlias = str | int | bool | tuple[int, ...] | None
Group: TypeAlias = Literal["deal", "drawing", "playing", "ending", "scoring"]


@dataclass(frozen=True, eq=False)
class Option:
    group: Group
    title: Message
    # A sentence for each value, the standard one first. A number has one `sentence` instead,
    # and the card values have neither.
    choices: dict[Value, Message] = field(default_factory=dict)
    sentence: Message | None = None
    # For an option that means something under only some scoring systems.
    only_with: tuple[str, ...] = ()
    not_with: tuple[str, ...] = ()
    # What this site chose where the sources are silent or unclear.
    ruling: Message | None = None

    def describe(self, value: Value) -> Message:
        return self.sentence.with_values(number=value) if self.sentence else self.choices[value]

    def applies(self, scoring: str) -> bool:
        return scoring not in self.not_with and scoring in (self.only_with or (scoring,))
