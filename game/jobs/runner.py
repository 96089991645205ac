"""Runs the jobs inside `serve`, each kind on a thread of its own so that none holds up another.

Every process runs them all. What is due is in the database, and `claims.py` gives each piece of
work to one process at a time.
"""

import logging
import threading
import time
from collections.abc import Callable
from typing import Final

from django.db import connection

from game.common.clock import Clock
from game.common.outages import is_outage
from game.jobs import computer_turns, outbox_delivery, periodic

logger = logging.getLogger(__name__)

# What looks for work and does it, and the seconds between looks.
POLLERS: Final[dict[Callable[[Clock], None], float]] = {
    computer_turns.play_overdue: 1,
    outbox_delivery.deliver_due: 1,
    # Not at once after a restart, when everyone is reconnecting.
    periodic.run_due: 120,
}


def start() -> None:
    for poll, seconds in POLLERS.items():
        threading.Thread(
            target=_forever, args=(poll, seconds), name=poll.__name__, daemon=True
        ).start()


def _forever(poll: Callable[[Clock], None], seconds: float) -> None:
    while True:
        time.sleep(seconds)
        try:
            poll(Clock())
        except Exception as error:
            # The sockets' own reads report an outage, once.
            if not is_outage(error):
                logger.exception("The job %s failed.", poll.__name__)
            connection.close()
        if connection.vendor == "postgresql":
            connection.close()  # which returns it to the pool
