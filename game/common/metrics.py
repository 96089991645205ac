"""What Prometheus can read, on a port of its own. docs/hosts/server.md describes each."""

import logging
from typing import Final

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

logger = logging.getLogger(__name__)

disable_created_metrics()  # type: ignore[no-untyped-call]

SOCKETS: Final = Gauge("kings_corner_sockets", "Open sockets")
TABLES: Final = Gauge("kings_corner_tables", "Tables in this process's memory")
COMMANDS: Final = Counter("kings_corner_commands", "Commands answered", ["outcome"])
COMMIT_SECONDS: Final = Histogram(
    "kings_corner_commit_seconds",
    "Time to commit a batch of changes",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5),
)
RESPONSES: Final = Counter("kings_corner_responses", "HTTP responses", ["status"])
LIMITS: Final = Counter("kings_corner_limits", "Refusals for passing a limit", ["limit"])
FAILING_WORK: Final = Gauge("kings_corner_failing_work", "Background work that keeps failing")
_UP: Final = Gauge("kings_corner_up", "Whether the last use of a service worked", ["service"])


class Service:
    """Logs when something that the site needs fails and recovers, not every failure between."""

    def __init__(self, name: str, consequence: str) -> None:
        self._name, self._consequence = name, consequence
        self._is_up: bool | None = None

    @property
    def is_failing(self) -> bool:
        return self._is_up is False

    def failed(self, error: BaseException) -> None:
        if self._is_up is not False:
            logger.warning("%s is failing, so %s: %s", self._name, self._consequence, error)
            self._set(False)

    def worked(self) -> None:
        if self._is_up is False:
            logger.warning("%s is working again.", self._name)
        if not self._is_up:
            self._set(True)

    def _set(self, is_up: bool) -> None:
        self._is_up = is_up
        _UP.labels(self._name.lower().replace(" ", "_")).set(is_up)


READING: Final = Service("Database reading", "tables can't be opened")
WRITING: Final = Service("Database writing", "moves are refused")
REDIS: Final = Service("Redis", "other processes hear of moves late")
