"""Tests keep every core busy, so a worker of low priority would get almost no time."""

from game.common import workers


def run_workers_at_normal_priority():
    for pool in workers.TURNS, workers.THINKING, workers.REVIEWS:
        pool._niceness = 0
