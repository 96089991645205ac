"""Puzzles: go out in one turn."""

from datetime import date, timedelta
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

FILE: Final = Path(__file__).parents[2] / "seeds" / "puzzles.json"


class Puzzle(Struct, frozen=True):
    position: str
    grade: Literal["easy", "medium", "hard"]


PUZZLES: Final = dict(enumerate(msgspec.json.decode(FILE.read_bytes(), type=list[Puzzle]), 1))


def number_for(day: date) -> int:
    return day.toordinal() % len(PUZZLES) + 1


def day_of(number: int, today: date) -> date:
    """The last day on which it was the daily puzzle."""
    return today - timedelta(days=(number_for(today) - number) % len(PUZZLES))


def about(number: int, today: date) -> dict[str, object]:
    """What a puzzle's screen says."""
    return {
        "number": number,
        "next": number - 1 or len(PUZZLES),  # backward, away from tomorrow's
        "grade": PUZZLES[number].grade,
        "today": today.isoformat(),
        "isDaily": number == number_for(today),
    }
