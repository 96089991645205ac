"""Commands for the host to copy, which work however this site was installed and started."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from django.conf import settings


def own_command(*arguments: object) -> str:
    """The running program by its full path, with these arguments and this site's data folder."""
    program = Path(sys.argv[0]).absolute()
    words = [*([sys.executable] if program.suffix == ".py" else []), program, *arguments]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*map(str, words), "--data-dir", str(settings.DATA_DIR)])
