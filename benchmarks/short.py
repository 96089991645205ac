"""The main figures in a few minutes: no peer, no PostgreSQL, and a short soak."""

import asyncio
import gc
import resource

from benchmarks import long_matches, spectators
from benchmarks.moves import report, scenarios

COMPARE_SECONDS, CROWD_SECONDS, SOAK_SECONDS = 10, 5, 15

resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
long_matches.report(*asyncio.run(long_matches.measure()))
spectators.report(asyncio.run(spectators.measure()))
# A pause in this process would be blamed on the server.
gc.disable()
report.costs(asyncio.run(scenarios.compare(COMPARE_SECONDS, only_sqlite=True)))
report.crowd(asyncio.run(scenarios.crowd(CROWD_SECONDS, SOAK_SECONDS)))
