"""The lessons, as `seeds/lessons.json` has them."""

from importlib.resources import files
from typing import Final, Literal

import msgspec
from msgspec import Struct

from game.common.messages import msg
from game.engine.actions import Action, End, Play


class LessonStep(Struct, frozen=True):
    do: str  # the card to play, the pile to move, or "end"
    say: str
    otherwise: str = ""  # why another card is not the one

    def asks_for(self, action: Action) -> bool:
        if isinstance(action, End):
            return self.do == "end"
        return self.do == (action.card if isinstance(action, Play) else action.source)


class Lesson(Struct, frozen=True):
    title: str
    picture: str  # the cards beside its title in the list
    position: str
    steps: tuple[LessonStep, ...]
    moral: str
    course: Literal["rules", "strategy"] = "rules"


_DATA: Final = (files("seeds") / "lessons.json").read_bytes()
LESSONS: Final = dict(enumerate(msgspec.json.decode(_DATA, type=list[Lesson]), 1))


def about(number: int) -> dict[str, object]:
    """What a lesson's screen says. `place` and `count` are within its course."""
    lesson = LESSONS[number]
    course = [each for each in LESSONS.values() if each.course == lesson.course]
    return {
        "number": number,
        "next": number + 1 if number + 1 in LESSONS else None,
        "course": lesson.course,
        "place": course.index(lesson) + 1,
        "count": len(course),
        "title": msg(lesson.title),
        "steps": [msg(step.say) for step in lesson.steps],
        "moral": msg(lesson.moral),
    }
