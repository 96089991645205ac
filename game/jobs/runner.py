"""Runs the jobs inside `serve`, each kind on a thread of its own so that none holds up another.

Every process runs them all. What is due is in the database, and `claims.py` gives each piece of
work to one process at a time.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from django.db import connection

from game.common.clock import Clock
from game.common.outages import is_outage
from game.jobs import (
    email_delivery,
    outbox_delivery,
    periodic,
    push_delivery,
    table_turns,
    tournament_rounds,
)
from game.jobs.uptime import Uptime

logger = logging.getLogger(__name__)


class Poller(NamedTuple):
    poll: Callable[[Clock], None]  # looks for work, and does it
    seconds: float  # between looks


POLLERS: Final = {
    "table_turns": Poller(partial(table_turns.play_overdue, Uptime(Clock().now())), 1),
    "outbox": Poller(outbox_delivery.deliver_due, 1),
    "tournaments": Poller(tournament_rounds.seat_due, 1),
    "push": Poller(push_delivery.send_due, 1),
    "email": Poller(email_delivery.send_due, 3),
    # Not at once after a restart, when everyone is reconnecting.
    "periodic": Poller(periodic.run_due, 120),
}


def start() -> None:
    for name, poller in POLLERS.items():
        threading.Thread(target=_forever, args=(name, poller), name=name, daemon=True).start()


def _forever(name: str, poller: Poller) -> None:
    while True:
        time.sleep(poller.seconds)
        try:
            poller.poll(Clock())
        except Exception as error:
            # The sockets' own reads report an outage, once.
            if not is_outage(error):
                logger.exception("The job %s failed.", name)
            connection.close()
        if connection.vendor == "postgresql":
            connection.close()  # which returns it to the pool
