"""A real `kings-corner serve` process on loopback."""

import asyncio
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import httpx
import psutil
from filelock import FileLock

from tests.support import warm_start
from tests.support.player import Player
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, str(ROOT / "manage.py"))
DATABASE = "kings-corner.sqlite3"
# The first process of a run makes this folder, and those that it starts use the same one.
_SHARED = TemporaryDirectory()
os.environ.setdefault("TESTS_SHARED_FOLDER", _SHARED.name)
SETTING_VARIABLES = (
    "DATABASE_URL",
    "REDIS_URL",
    *(name for name in os.environ if name.startswith("KINGS_CORNER_")),
)
_PREAMBLE = """
from django.contrib.auth import hashers; hashers.PBKDF2PasswordHasher.iterations = 1
from tests.support import fixed_luck; fixed_luck.number_the_tables_secrets()
"""
if "PYTEST_XDIST_WORKER" in os.environ:
    _PREAMBLE += "from tests.support import priority; priority.run_workers_at_normal_priority()"


def patched(code):
    """The command, with some Python run first: to shorten a wait, or to plant a bug.

    Unlike `COMMAND`, it hashes a password in no time, its tables' secrets are the same in every
    run, and in a test it gets a warm start.
    """
    return (sys.executable, "-c", f"{_PREAMBLE}\n{code}\nfrom config.cli import main\nmain()")


def patched_after_setup(code):
    """The same, for code that imports models: it runs once Django is set up."""
    return patched(f"""
import django
def then_patch(*arguments, setup=django.setup, **options):
    setup(*arguments, **options)
    django.setup = setup
    exec({code!r}, {{}})
django.setup = then_patch
""")


QUICK = patched("")
QUICK_RECONNECTION = "from game.table import clocks; clocks.TIME_TO_RECONNECT /= 10"
QUICK_STAND_IN = patched("from game.table import context; context.STAND_IN_AFTER /= 20")


def made_once(name, make):
    """A path that `make` has filled, once for all the processes of this run of the tests."""
    path = Path(os.environ["TESTS_SHARED_FOLDER"], name)
    with FileLock(f"{path}.lock"):
        if not path.exists():
            make(path)
    return path


def _migrate(folder):
    Site(folder, from_scratch=True).run("migrate").check_returncode()


def migrated_database():
    """Migrating one for each use would take three seconds."""
    return made_once("sqlite", _migrate) / "data" / DATABASE


class Site:
    def __init__(self, folder, *options, command=QUICK, from_scratch=False, **variables):
        self._from_scratch = from_scratch
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.port = 0
        self._command = command
        self._options = options
        self._players = []
        self.environment = {
            **{name: value for name, value in os.environ.items() if name not in SETTING_VARIABLES},
            "KINGS_CORNER_DATA_DIR": str(folder / "data"),
            "KINGS_CORNER_RATE_LIMITS": "off",
            "KINGS_CORNER_METRICS": "0",
            **variables,
        }

    def _copy_a_database(self):
        file = self.folder / "data" / DATABASE
        if not (self._from_scratch or self.environment.get("DATABASE_URL") or file.exists()):
            file.parent.mkdir(0o700, exist_ok=True)
            file.touch(0o600)
            file.write_bytes(migrated_database().read_bytes())

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.hang_up()
        self.kill()

    async def start(self):
        """Starts again on the same port and data, if it has run before."""
        self._copy_a_database()
        arguments = ["serve", "--port", str(self.port), *self._options]
        with (self.folder / "out").open("w") as out, (self.folder / "log").open("a") as log:
            self.process = self._popen(arguments, out, log)
        await until(lambda: "Ctrl+C" in self.output or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.take_log()
        self.port = int(re.search(r"(?s).*(?:running at|listens on) \S+:(\d+)", self.output)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def restart(self):
        self.kill()
        await self.start()

    def run(self, *arguments, **variables):
        if arguments[0] in ("--share", "demo", "restore", "serve", "shell"):
            self._copy_a_database()
        with TemporaryFile("w+") as out, TemporaryFile("w+") as log:
            process = self._popen(arguments, out, log, **variables)
            try:
                process.wait(60)
            finally:
                process.kill()
            out.seek(0)
            log.seek(0)
            return subprocess.CompletedProcess(arguments, process.wait(), out.read(), log.read())

    def _popen(self, arguments, out, log, **variables):
        # A benchmark measures a process that was started in the usual way.
        may_copy = sys.platform == "linux" and "PYTEST_CURRENT_TEST" in os.environ
        is_warm = may_copy and _PREAMBLE in str(self._command[-1])
        return (warm_start.Copy if is_warm else subprocess.Popen)(
            [*self._command, *arguments],
            env=self.environment | variables,
            cwd=self.folder,
            stdout=out,
            stderr=log,
        )

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return (self.folder / "out").read_text()

    @property
    def setup_link(self):
        return re.search(r"\S+/setup/\w+", self.output)[0]

    def metrics(self):
        sockets = psutil.Process(self.process.pid).net_connections()
        (port,) = {each.laddr.port for each in sockets if each.status == "LISTEN"} - {self.port}
        return httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False, verify=False).text

    def take_log(self):
        text = (self.folder / "log").read_text()
        (self.folder / "log").write_text("")
        return text.strip("\0")

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.folder / "data" / DATABASE)) as db, db:
            return db.execute(statement, values).fetchall()

    def fix_secret(self, code, secret):
        """Makes a table's deals repeatable. Call it before anyone connects."""
        self.sql("UPDATE game_table SET secret = ? WHERE code = ?", secret, code)

    def browser(self, **options):
        """An HTTP client with its own cookies."""
        return httpx.AsyncClient(base_url=self.url, trust_env=False, verify=False, **options)

    async def request(self, method, path, token=None, headers=None, **options):
        headers = {**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})}
        async with self.browser() as client:
            return await client.request(method, path, headers=headers, **options)

    async def guest(self, name="Player 1"):
        response = await self.request("POST", "/api/guests", json={"name": name})
        assert response.status_code == 201, response.text
        return response.json()["token"]

    async def table(self, token, seats, **settings):
        body = {"seats": seats, "pace": "instant", **settings}
        response = await self.request("POST", "/api/tables", token, json=body)
        assert response.status_code == 201, response.text
        return response.json()["code"]

    async def connect(self, code, token=None, **options):
        player = await Player.connect(self, code, token, **options)
        self._players.append(player)
        return player

    async def game(self, seats, secret="fixed", rules=None, **settings):
        """A dealt table where the host plays first. Returns its people, host first.

        The deal is the same every time only on SQLite.
        """
        token = await self.guest()
        code = await self.table(token, seats, rules={"first": "host", **(rules or {})}, **settings)
        if "DATABASE_URL" not in self.environment:
            self.fix_secret(code, secret)
        people = [await self.connect(code, token)]
        for number in range(1, seats.count("human")):
            people.append(await self.connect(code, await self.guest(f"Player {number + 1}")))
            await people[-1].do("sit")
        await people[0].do("start")
        for person in people:
            await person.until(lambda state: state["phase"] == "playing")
        return people

    async def hang_up(self):
        players, self._players = self._players, []
        await asyncio.gather(*(player.close() for player in players))
