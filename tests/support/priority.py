"""How the tests' many processes share a few cores."""

import ctypes
import os
import platform
import struct
import sys

from game.common import workers

SLICE_NANOSECONDS = 10_000_000
# Python has no function for this system call, and the `chrt` of Debian 12 can't set a slice.
_SCHED_SETATTR = {"aarch64": 274, "x86_64": 314}


def run_workers_at_normal_priority():
    """Tests keep every core busy, so a worker of low priority would get almost no time."""
    for pool in workers.TURNS, workers.THINKING, workers.REVIEWS:
        pool._niceness = 0


def use_long_time_slices():
    """For this process and all that it starts. They then spend less time refilling the caches.

    Linux before 6.12 ignores the length, but still lets batch work interrupt other work less.
    """
    if sys.platform == "linux" and (number := _SCHED_SETATTR.get(platform.machine())):
        # As `struct sched_attr`: size, policy, flags, nice, priority, runtime, deadline, period.
        fields = 48, os.SCHED_BATCH, 0, os.nice(0), 0, SLICE_NANOSECONDS, 0, 0
        ctypes.CDLL(None).syscall(number, 0, struct.pack("IIQiIQQQ", *fields), 0)
