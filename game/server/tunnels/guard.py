"""Runs a program until this process's standard input closes: `python guard.py PROGRAM ...`.

The site holds the other end, and the system closes it however the site ends, even by `kill -9`.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Final

SECONDS_TO_STOP: Final = 2


def _stop_with_the_site(program: "subprocess.Popen[bytes]") -> None:
    os.read(sys.stdin.fileno(), 1)
    program.terminate()
    with suppress(subprocess.TimeoutExpired):
        program.wait(SECONDS_TO_STOP)
    program.kill()


if __name__ == "__main__":
    started = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    threading.Thread(target=_stop_with_the_site, args=[started], daemon=True).start()
    sys.exit(started.wait())
