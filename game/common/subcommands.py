"""Runs one of the site's management commands in a process of its own, so that no move waits."""

import os
import subprocess
import sys


def start_command(*arguments: str) -> "subprocess.Popen[str]":
    """Its `stdout` has its errors too."""
    # The path is for a site that runs from a clone without having been installed.
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PYTHONIOENCODING": "utf-8",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "django", *arguments],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def failure_in(output: str) -> str:
    """Why a command failed, from all that it printed."""
    last_line = output.strip().rpartition("\n")[2]
    return last_line.removeprefix("CommandError: ") or "It was stopped before it had finished."
