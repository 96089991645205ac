"""Servers whose time a test can move on, through a file that they read."""

from datetime import UTC, datetime, timedelta

from tests.support.site import patched

_PATCH = """
from datetime import UTC, datetime, timedelta
from pathlib import Path
from game.common.clock import Clock
Clock.now = lambda _: datetime.now(UTC) + timedelta(seconds=float(Path({path!r}).read_text()))
"""


class MovingClock:
    def __init__(self, folder):
        self._file, self._ahead = folder / "seconds-ahead", timedelta()
        self.command = patched(_PATCH.format(path=str(self._file)))
        self.skip()

    def now(self):
        return datetime.now(UTC) + self._ahead

    def skip(self, **time):
        self._ahead += timedelta(**time)
        draft = self._file.with_suffix(".new")
        draft.write_text(str(self._ahead.total_seconds()))
        draft.replace(self._file)

    def skip_to(self, moment, **more):
        ahead = datetime.fromisoformat(moment) + timedelta(**more) - self.now()
        self.skip(seconds=ahead.total_seconds())
