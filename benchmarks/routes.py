"""Times every page and API route that only reads, and the usual changes, on the demo's site.

It does so with 100 games and with 1,000, and then times a backup and a restore of each size.
"""

import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import httpx

from benchmarks.big_history import median_ms
from benchmarks.servers import running_site

SIZES: Final = (100, 1000)
PAGES: Final = """
    / /play/computer /play/friends /rules /far-away /learn /puzzles /daily /lobby /leaderboard
    /history /profile /coach /account /account/download /notifications /clubs/new
    /offline /offline/files /offline/home /manifest.webmanifest /healthz
    /t/{table}?stay /t/{table}/qr.svg /t/{table}/deals {replay} {replay}/review {replay}/turns/0
    /c/{club} /c/{club}/chat /c/{club}/standings /c/{club}/standings.csv /c/{club}/manage
    /c/{club}/night /c/{club}/call
    /c/{club}/rules /c/{club}/tournaments /tournaments/{event} /tournaments/{event}/tv
    /api/tables /api/tables/{table} /api/progress /api/puzzle-streak /api/push /api/lobby
    /api/tournaments/{event} /t/{table}/tv
    /admin/ /admin/game/table/ /admin/game/table/1/change/ /admin/game/club/
    /admin/game/tournament/ /admin/game/report/ /admin/accounts/user/
"""
CHANGES: Final[dict[str, dict[str, Any]]] = {
    "/play/computer": {},
    "/account": {"data": {"name": "Rosa"}},
    "/c/{club}/chat": {"data": {"text": "Hello", "key": "1"}},
    "/api/guests": {"json": {"name": "Sam"}},
    "/api/tables": {"json": {"seats": ["human", "human"]}},
    "/api/tables/{table}/seen": {"json": {"version": 1}},
}


def command(data: str, *arguments: str) -> str:
    own = {"KINGS_CORNER_DATA_DIR": data, "DATABASE_URL": "", "REDIS_URL": ""}
    whole = [sys.executable, "manage.py", *arguments]
    return subprocess.check_output(whole, env=os.environ | own, text=True)


def measure(games: int) -> dict[str, float]:
    with TemporaryDirectory() as data:
        said = re.search(
            r"as (\S+) with the password (\S+)", command(data, "demo", "--games", str(games))
        )
        assert said
        with closing(sqlite3.connect(Path(data, "kings-corner.sqlite3"))) as database, database:
            database.execute("UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE id = 1")
            codes = {
                name: database.execute(f"SELECT code FROM game_{model} ORDER BY id").fetchone()[0]
                for name, model in (("table", "table"), ("club", "club"), ("event", "tournament"))
            }
        with (
            running_site(data) as site,
            httpx.Client(base_url=site.url, trust_env=False, timeout=120) as client,
        ):
            client.get("/sign-in")
            client.headers["X-CSRFToken"] = client.cookies["kings_corner_csrf"]
            client.post("/sign-in", data={"username": said[1], "password": said[2]})
            client.headers["X-CSRFToken"] = client.cookies["kings_corner_csrf"]
            codes["replay"] = client.get(f"/t/{codes['table']}/rounds/1").headers["location"]
            time.sleep(10)  # while the jobs rate the demo's games
            times = {page: median_ms(client, page.format(**codes)) for page in PAGES.split()}
            for page, body in CHANGES.items():
                times[f"POST {page}"] = median_ms(client, page.format(**codes), "POST", **body)
        backup = str(Path(data, "site.backup"))
        for name, *arguments in ("backup", backup), ("restore", backup, "--replace"):
            began = time.perf_counter()
            command(data, name, *arguments)
            times[name] = 1000 * (time.perf_counter() - began)
        return times


if __name__ == "__main__":
    few, many = map(measure, SIZES)
    print(f"{'':40} {SIZES[0]:>6} games {SIZES[1]:>6} games {'Ratio':>6}")
    for name in sorted(few, key=many.__getitem__, reverse=True):
        print(f"{name:40} {few[name]:9.0f} ms {many[name]:9.0f} ms {many[name] / few[name]:6.1f}")
