"""Runs the jobs inside `serve`, each kind on a thread of its own so that none holds up another.

Every process runs them all. What is due is in the database, and `claims.py` gives each piece of
work to one process at a time.
"""

import threading
import time
from collections.abc import Callable
from typing import Final, NamedTuple

from django.db import connection

from game.common import failures, metrics
from game.common.clock import Clock
from game.common.outages import is_outage
from game.common.uptime import UPTIME


class Poller(NamedTuple):
    poll: Callable[[Clock], None]  # looks for work, and does it
    seconds: float  # between looks


# `registry.py` fills it.
POLLERS: Final[dict[str, Poller]] = {}


def start() -> None:
    for name, poller in POLLERS.items():
        threading.Thread(target=_forever, args=(name, poller), name=name, daemon=True).start()


def _forever(name: str, poller: Poller) -> None:
    while True:
        time.sleep(poller.seconds)
        with failures.surviving(f"The job {name}"):
            _poll(poller, Clock())


def _poll(poller: Poller, clock: Clock) -> None:
    began = clock.now()
    try:
        poller.poll(clock)
    except Exception as error:
        if is_outage(error):
            UPTIME.note_trouble(began)
            metrics.WRITING.failed(error)
        connection.close()
        raise
    if connection.vendor == "postgresql":
        connection.close()  # which returns it to the pool
