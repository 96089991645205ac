"""Servers whose time a test can move, through a file that they read."""

from datetime import UTC, datetime, timedelta
from time import monotonic

from tests.support.site import patched

_PATCH = """
from datetime import UTC, datetime, timedelta
from pathlib import Path
from game.common import uptime
from game.common.clock import Clock
uptime.LONGEST_PAUSE = timedelta.max
ahead = lambda: timedelta(seconds=float(Path({path!r}).read_text().split()[0]))
Clock.now = lambda _: datetime.now(UTC) + ahead()
"""


_WRONG_CLOCK = """
import threading, time, time_machine
from pathlib import Path
def read():
    return map(float, Path({path!r}).read_text().split())
def follow(traveller, ahead):
    while True:
        time.sleep(0.2)
        wanted, asked_at = read()
        if wanted != ahead:
            # At the same instant in every process, as on one computer.
            time.sleep(max(0, asked_at + 0.6 - time.monotonic()))
            traveller.shift(wanted - ahead)
            ahead = wanted
ahead, _ = read()
traveller = time_machine.travel(time.time() + ahead).start()
threading.Thread(target=follow, args=(traveller, ahead), daemon=True).start()
"""


class MovingClock:
    """To the site, the time that is skipped has passed with it running."""

    def __init__(self, folder):
        self._file, self._ahead = folder / "seconds-ahead", timedelta()
        self.command = patched(self.patch)
        self.skip()

    @property
    def patch(self):
        return _PATCH.format(path=str(self._file))

    def now(self):
        return datetime.now(UTC) + self._ahead

    def skip(self, **time):
        self._ahead += timedelta(**time)
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{self._ahead.total_seconds()} {monotonic()}")
        draft.replace(self._file)

    def skip_to(self, moment, **more):
        ahead = datetime.fromisoformat(moment) + timedelta(**more) - self.now()
        self.skip(seconds=ahead.total_seconds())


class SystemClock(MovingClock):
    """The computer's own clock, which jumps, and which everything in the process reads."""

    @property
    def patch(self):
        return _WRONG_CLOCK.format(path=str(self._file))
