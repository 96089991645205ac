"""How long a backup and a restore take, for a site of 100 MB and of 1 GB."""

import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from benchmarks.routes import command

MEGABYTES: Final = (100, 1000)
# Most of a big site is its log, so each pass adds the demo's rows again under later versions.
_MORE_LOG: Final = """
    INSERT INTO game_logrow (table_id, version, entry, command, turn, created_at)
    SELECT table_id, version + 10000 * ?, entry, command, turn, created_at FROM game_logrow
    WHERE id <= ?
"""

if __name__ == "__main__":
    with TemporaryDirectory() as data:
        command(data, "demo")
        file, backup, passes = Path(data, "kings-corner.sqlite3"), f"{data}/site.backup", count(1)
        with closing(sqlite3.connect(file)) as database:
            ((rows,),) = database.execute("SELECT max(id) FROM game_logrow")
        for size in MEGABYTES:
            with closing(sqlite3.connect(file)) as database:
                while file.stat().st_size < size * 10**6:
                    with database:
                        database.executemany(_MORE_LOG, [(next(passes), rows) for _ in range(10)])
            began = time.perf_counter()
            command(data, "backup", backup)
            backed_up = time.perf_counter()
            with TemporaryDirectory() as new:
                command(new, "restore", backup)
                restored = time.perf_counter()
            Path(backup).unlink()
            print(
                f"{size} MB: backup {backed_up - began:.1f} s, restore {restored - backed_up:.1f} s"
            )
