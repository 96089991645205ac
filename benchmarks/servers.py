"""Servers for the benchmarks, on loopback."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[str]
    environment: dict[str, str]


@contextmanager
def running(command: Sequence[str], **variables: str) -> Iterator[Server]:
    """The command's first line of output must hold its address."""
    environment = os.environ | variables
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, f"{command} did not start."
            yield Server(address[0], process, environment)
        finally:
            # The wheel's `node` is a script that starts the real one.
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()


@contextmanager
def running_site(data_folder: str, port: int = 0, **variables: str) -> Iterator[Server]:
    command = [sys.executable, "manage.py", "serve", "--port", str(port)]
    own = {"DATABASE_URL": "", "REDIS_URL": "", "KINGS_CORNER_RATE_LIMITS": "off"}
    with running(command, KINGS_CORNER_DATA_DIR=data_folder, **own | variables) as server:
        yield server
