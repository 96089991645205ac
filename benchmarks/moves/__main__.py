import argparse
import asyncio
import gc
import resource
from pathlib import Path

from benchmarks.moves import plot, report, scenarios

parser = argparse.ArgumentParser(prog="benchmarks.moves")
parser.add_argument("--seconds", type=float, default=30, help="of play for each figure")
parser.add_argument("--soak", type=float, default=900, help="seconds; 0 skips the crowd")
parser.add_argument("--plot", type=Path, help="where to save a picture of the results")
options = parser.parse_args()

resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
# A pause in this process would be blamed on the server.
gc.disable()
costs = asyncio.run(scenarios.compare(options.seconds))
report.costs(costs)
if options.soak:
    crowd = asyncio.run(scenarios.crowd(options.seconds, options.soak))
    report.crowd(crowd)
    if options.plot:
        plot.save(options.plot, costs, crowd, options.soak)
