"""Answers the browser's worker. A request and its answer are each one JSON text."""

from datetime import date
from gettext import translation
from pathlib import Path
from typing import Final, TypeAlias

import msgspec
from msgspec import Struct

from game.common.errors import RefusedError
from game.common.messages import msg
from game.engine.choosing import OPTIONS, RulesError
from game.offline.local_game import LocalGame, SavedGame
from game.practice import lessons, puzzles
from game.practice.lesson_table import LessonTable
from game.practice.practice_table import PracticeTable
from game.practice.puzzle_table import PuzzleTable
from game.protocol import decoding
from game.protocol.frames import ErrorFrame, Frame
from game.table.commands import ChangeCommand, HintCommand

# A download has at most one catalog, which it files under this name.
LANGUAGE: Final = "downloaded"
_CATALOG: Final = translation(
    "django", Path(__file__).parents[1] / "locale", [LANGUAGE], fallback=True
)
_ENCODER: Final = msgspec.json.Encoder(enc_hook=lambda message: message.render(_CATALOG))


class Deal(Struct, tag="deal"):
    form: dict[str, str]


class Resume(Struct, tag="resume"):
    saved: str


class OpenLesson(Struct, tag="lesson"):
    number: int


class OpenPuzzle(Struct, tag="puzzle"):
    number: int | None  # None for today's
    today: date


class Send(Struct, tag="send"):
    command: str


class Step(Struct, tag="step"):
    pass


class Think(Struct, tag="think"):
    """It changes nothing, but makes the next `step` quick."""


Request: TypeAlias = Deal | Resume | OpenLesson | OpenPuzzle | Send | Step | Think


class Answer(Struct):
    frame: Frame
    about: dict[str, object] | None = None  # a lesson or a puzzle that has just been opened
    saved: str | None = None  # to store before the frame is shown
    pause: float | None = None  # seconds until a `step` is due
    thinks: bool = False  # whether to ask for a `think` meanwhile


class Bridge:
    _table: LocalGame | PracticeTable

    def answer(self, text: str) -> str:
        request: Request = msgspec.json.decode(text, type=Request)
        try:
            answer = self._carry_out(request)
        except RefusedError as refusal:
            answer = _refusal(request, refusal)
        except RulesError as error:
            why = msg("{option}: {reason}", option=OPTIONS[error.option].title, reason=error.reason)
            answer = _refusal(request, RefusedError("malformed", why))
        return _ENCODER.encode(answer).decode()

    def _carry_out(self, request: Request) -> Answer:
        match request:
            case Deal(form):
                self._table = LocalGame.deal(form)
            case Resume(saved):
                self._table = LocalGame(msgspec.json.decode(saved, type=SavedGame))
            case OpenLesson(number) if number in lessons.LESSONS:
                self._table = LessonTable(lessons.LESSONS[number])
                return Answer(self._table.frame(), lessons.about(number))
            case OpenPuzzle(number, today) if number is None or number in puzzles.PUZZLES:
                number = number or puzzles.number_for(today)
                self._table = PuzzleTable(puzzles.PUZZLES[number])
                return Answer(self._table.frame(), puzzles.about(number, today))
            case Send(command):
                return self._with_game(self._send(command))
            case Step() if isinstance(self._table, LocalGame):
                return self._with_game(self._table.step())
            case Think() if isinstance(self._table, LocalGame):
                self._table.think()
                return Answer(self._table.frame())
            case _:
                raise RefusedError("not_found", msg("There is no page at this address."))
        return self._with_game(self._table.frame())

    def _send(self, text: str) -> Frame:
        command = decoding.decode(text)
        if isinstance(command, HintCommand):
            return self._table.hint(command.id)
        if not isinstance(command, ChangeCommand):
            raise RefusedError("forbidden", msg("That needs a connection to the site."))
        return self._table.play(command)

    def _with_game(self, frame: Frame) -> Answer:
        if not isinstance(self._table, LocalGame):
            return Answer(frame)
        saved = _ENCODER.encode(self._table.saved).decode()
        return Answer(frame, None, saved, self._table.pause, self._table.has_thinking_to_do)


def _refusal(request: Request, refusal: RefusedError) -> Answer:
    reply_to = decoding.readable_id(request.command) if isinstance(request, Send) else None
    return Answer(ErrorFrame(reply_to, refusal.code, refusal.message))
