"""Puzzles: go out in one turn."""

from datetime import date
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
