import argparse
import asyncio
import gc
import resource
from pathlib import Path
from statistics import median

from benchmarks.moves import plot, scenes
from benchmarks.moves.load import Cost, p99_ms
from benchmarks.moves.scenes import Crowd


def tell_costs(costs: dict[str, Cost]) -> None:
    relay = costs[scenes.RELAY].cpu_ms
    print(f"{scenes.FEW_TABLES} tables, {scenes.QUIET_RATE} moves a second")
    print(f"{'':40} CPU ms  x relay  + services  median ms  p99 ms  stolen")
    for name, cost in costs.items():
        print(
            f"{name:40} {cost.cpu_ms:6.2f} {cost.cpu_ms / relay:8.2f} {cost.helpers_cpu_ms:11.2f}"
            f" {cost.median_ms:10.1f} {cost.p99_ms:7.1f} {cost.stolen_share:7.0%}"
        )
    ratio = costs[scenes.SQLITE].cpu_ms / costs[scenes.FLAT_FILE].cpu_ms
    print(f"SQLite as a multiple of the flat file: {ratio:.2f}", flush=True)


def tell_crowd(crowd: Crowd) -> None:
    for tables, cost in ((scenes.FEW_TABLES, crowd.few), (scenes.MANY_TABLES, crowd.many)):
        print(
            f"{tables} tables, {scenes.BUSY_RATE} moves a second: {cost.cpu_ms:.2f} ms of CPU,"
            f" median {cost.median_ms:.1f} ms, p99 {cost.p99_ms:.1f} ms,"
            f" idle {cost.idle_share:.0%} of a core, {cost.stolen_share:.0%} stolen"
        )
    print(f"CPU per move, many tables to few: {crowd.many.cpu_ms / crowd.few.cpu_ms:.2f}")
    print(f"The soak, with browsers' pings and {scenes.RELOAD_RATE} reloads a second")
    print("KB per player  p99 ms  longest ms  of a core  stolen")
    for sample in crowd.soak:
        print(
            f"{sample.kb_per_player:13.1f} {p99_ms(sample.delays):7.1f}"
            f" {1000 * max(sample.delays):11.0f}"
            f" {sample.cpu_share:10.0%} {sample.stolen_share:7.0%}"
        )
    delays = [delay for sample in crowd.soak for delay in sample.delays]
    print(f"The whole soak: median {1000 * median(delays):.1f} ms, p99 {p99_ms(delays):.1f} ms")
    print(f"CPU per ping: {crowd.ping_cpu_ms:.2f} ms")
    print(f"From a kill to a move at every table: {crowd.restart_seconds:.1f} s")


parser = argparse.ArgumentParser(prog="benchmarks.moves")
parser.add_argument("--seconds", type=float, default=30, help="of play for each figure")
parser.add_argument("--soak", type=float, default=900, help="seconds; 0 skips the crowd")
parser.add_argument("--plot", type=Path, help="where to save a picture of the results")
options = parser.parse_args()

resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
# A pause in this process would be blamed on the server.
gc.disable()
costs = asyncio.run(scenes.compare(options.seconds))
tell_costs(costs)
if options.soak:
    crowd = asyncio.run(scenes.crowd(options.seconds, options.soak))
    tell_crowd(crowd)
    if options.plot:
        plot.save(options.plot, costs, crowd, options.soak)
