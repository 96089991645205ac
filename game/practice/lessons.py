"""The lessons, as `seeds/lessons.json` has them."""

from importlib.resources import files
from typing import Final

import msgspec
from msgspec import Struct

from game.engine.actions import Action, End, Play


class LessonStep(Struct, frozen=True):
    do: str  # the card to play, the pile to move, or "end"
    say: str

    def asks_for(self, action: Action) -> bool:
        if isinstance(action, End):
            return self.do == "end"
        return self.do == (action.card if isinstance(action, Play) else action.source)


class Lesson(Struct, frozen=True):
    title: str
    position: str
    steps: tuple[LessonStep, ...]
    moral: str


_DATA: Final = (files("seeds") / "lessons.json").read_bytes()
LESSONS: Final = dict(enumerate(msgspec.json.decode(_DATA, type=list[Lesson]), 1))
