"""Prints the results."""

from statistics import median

from benchmarks.moves import scenarios
from benchmarks.moves.load import Cost, p99_ms
from benchmarks.moves.scenarios import Crowd


def costs(costs: dict[str, Cost]) -> None:
    relay = costs[scenarios.RELAY].cpu_ms
    print(f"{scenarios.FEW_TABLES} tables, {scenarios.QUIET_RATE} moves a second")
    print(f"{'':40} CPU ms  x relay  + services  median ms  p99 ms  stolen")
    for name, cost in costs.items():
        print(
            f"{name:40} {cost.cpu_ms:6.2f} {cost.cpu_ms / relay:8.2f} {cost.helpers_cpu_ms:11.2f}"
            f" {cost.median_ms:10.1f} {cost.p99_ms:7.1f} {cost.stolen_share:7.0%}"
        )
    if scenarios.FLAT_FILE in costs:
        ratio = costs[scenarios.SQLITE].cpu_ms / costs[scenarios.FLAT_FILE].cpu_ms
        print(f"SQLite as a multiple of the flat file: {ratio:.2f}", flush=True)


def crowd(crowd: Crowd) -> None:
    for tables, cost in ((scenarios.FEW_TABLES, crowd.few), (scenarios.MANY_TABLES, crowd.many)):
        print(
            f"{tables} tables, {scenarios.BUSY_RATE} moves a second: {cost.cpu_ms:.2f} ms of CPU,"
            f" median {cost.median_ms:.1f} ms, p99 {cost.p99_ms:.1f} ms,"
            f" idle {cost.idle_share:.0%} of a core, {cost.stolen_share:.0%} stolen"
        )
    print(f"CPU per move, many tables to few: {crowd.many.cpu_ms / crowd.few.cpu_ms:.2f}")
    print(f"The soak, with browsers' pings and {scenarios.RELOAD_RATE} reloads a second")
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
