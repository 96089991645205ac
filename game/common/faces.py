"""The faces that people choose from, and the computers' characters, from `seeds/pictures.json`."""

import json
from collections.abc import Collection, Container
from importlib.resources import files
from typing import Final

from game.common.errors import require
from game.common.messages import Message, msg
from game.common.names import numbered

_PICTURES: Final = json.loads((files("seeds") / "pictures.json").read_bytes())

FACES: Final[tuple[str, ...]] = tuple(_PICTURES["people"])
# For each level, its characters' faces by their names. A table has room for no more of one level.
CHARACTERS: Final[dict[str, dict[str, str]]] = _PICTURES["computers"]
STAND_IN_FACE: Final = "robot"

FACE_TITLES: Final[dict[str, Message]] = {
    "koala": msg("Koala"),
    "panda": msg("Panda"),
    "cat-face": msg("Cat"),
    "dog-face": msg("Dog"),
    "rabbit-face": msg("Rabbit"),
    "frog": msg("Frog"),
    "lion": msg("Lion"),
    "tiger-face": msg("Tiger"),
    "monkey-face": msg("Monkey"),
    "unicorn": msg("Unicorn"),
    "bear": msg("Bear"),
    "pig-face": msg("Pig"),
}


def clean_face(given: str) -> str:
    require(given in FACES, msg("Choose a face from {faces}.", faces=", ".join(FACES)), "malformed")
    return given


def default_face(number: int) -> str:
    """For someone who has not chosen. `number` is their id, so that it is always the same."""
    return FACES[number % len(FACES)]


def free_face(wanted: str, taken: Container[str]) -> str:
    """The wanted face, or else the next that nobody at the table has."""
    start = FACES.index(wanted)
    return next(face for face in (*FACES[start:], *FACES[:start]) if face not in taken)


def free_character(
    level: str, taken_names: Collection[str], taken_faces: Container[str]
) -> tuple[str, str]:
    """The name and face of the level's first character that shares neither with anyone."""
    for name, face in CHARACTERS[level].items():
        if face not in taken_faces and numbered(name, taken_names) == name:
            return name, face
    return numbered(next(iter(CHARACTERS[level])), taken_names), STAND_IN_FACE
