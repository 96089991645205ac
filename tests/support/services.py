"""Redis and PostgreSQL servers of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.site import Site, made_once
from tests.support.waiting import until


def find(program, package):
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    path = shutil.which(program, path=os.pathsep.join(folders))
    return path or pytest.skip(f"{program} is missing: install {package}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Redis:
    def __init__(self):
        self._program = find("redis-server", "Redis (the redis-server package)")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}"

    async def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
        await until(self._listening)

    def stop(self):
        self._process.kill()
        self._process.wait()

    @property
    def pid(self):
        return self._process.pid

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0


class PostgreSQL:
    def __init__(self, password=None, migrated=False):
        """If `migrated`, it starts with the site's tables, which saves three seconds."""
        self._initdb = find("initdb", "PostgreSQL (the postgresql package)")
        self._pg_ctl = find("pg_ctl", "PostgreSQL (the postgresql package)")
        self._port = free_port()
        self.url = f"postgres://cards@127.0.0.1:{self._port}/postgres"
        self._folder = tempfile.mkdtemp()
        # A query costs less CPU by this address.
        self.socket_url = f"postgres://cards@/postgres?host={self._folder}&port={self._port}"
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        if migrated:
            subprocess.run(
                ["cp", "-a", made_once("postgresql", _migrate) / "cluster", f"{self._folder}/data"],
                check=True,
            )
            return
        access = ["-A", "trust"]
        if password:
            Path(self._folder, "password").write_text(password)
            access = ["-A", "scram-sha-256", "--pwfile", "password"]
        self._run(self._initdb, "-U", "cards", *access, "-E", "UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._run(self._pg_ctl, "start", "--wait", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash."""
        self._run(self._pg_ctl, "stop", "--wait", "-m", mode)

    @property
    def pid(self):
        return int(Path(self._folder, "data/postmaster.pid").read_text().split()[0])

    def remove(self):
        shutil.rmtree(self._folder)

    def _run(self, *command):
        subprocess.run(
            [*command, "-D", "data"],
            cwd=self._folder,
            user=self._user,
            check=True,
            capture_output=True,
        )


def _migrate(folder):
    server = PostgreSQL()
    server.start()
    Site(folder, DATABASE_URL=server.url).run("migrate").check_returncode()
    server.stop()
    subprocess.run(["cp", "-a", f"{server._folder}/data", folder / "cluster"], check=True)
    server.remove()
