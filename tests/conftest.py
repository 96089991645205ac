import gc
import os
import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import connection
from hypothesis import settings

from game.common import failures, limits, metrics, sql
from game.common.uptime import UPTIME
from game.services import presence
from tests.support import priority
from tests.support.fixed_luck import TABLES_MADE
from tests.support.push_service import PushService
from tests.support.services import PostgreSQL
from tests.support.short_rounds import dealing
from tests.support.site import QUICK_STAND_IN, Site, migrated_database, patched_after_setup
from tests.support.tunnels import Tunnels

IN_MEMORY = "file:tests?mode=memory&cache=shared"

gc.set_threshold(50_000)  # As the server does. Collecting more often only costs time.
priority.run_workers_at_normal_priority()
priority.use_long_time_slices()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Mixes the files that start servers, and often wait, with those that keep the CPU busy.

    Quick ones go last, so that no process is left alone with a long file at the end.
    """
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    groups = defaultdict(list)
    for file in sorted({item.path for item in items}):
        if (folder := file.parent.name) in ("browser", "postgresql", "server"):
            groups[folder].append(file)
        elif file in slow or folder in ("clubs", "live", "notifications", "results"):
            groups["busy"].append(file)
    order = {file: n / len(files) for files in groups.values() for n, file in enumerate(files)}
    items.sort(key=lambda item: (order.get(item.path, 1), item.path))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    """Fills the database in memory before Django opens it, so that there is nothing to migrate."""
    with closing(sqlite3.connect(IN_MEMORY, uri=True)) as database:
        if connection.vendor == "sqlite":
            connection.settings_dict["TEST"]["NAME"] = IN_MEMORY
            with closing(sqlite3.connect(migrated_database())) as migrated:
                migrated.backup(database)
        yield


@pytest.fixture(scope="session")
async def shared_site(tmp_path_factory):
    """It makes no reviews in the background, since a test's own would have to wait for them."""
    command = patched_after_setup("from game.jobs import runner; del runner.POLLERS['reviews']")
    async with Site(tmp_path_factory.mktemp("site"), command=command) as site:
        yield site


@pytest.fixture
async def site(shared_site):
    """A running server that other tests also use. They have no effect on this one's deals."""
    (shared_site.folder / TABLES_MADE).unlink(missing_ok=True)
    yield shared_site
    await shared_site.hang_up()
    assert shared_site.take_log() == ""


@pytest.fixture
async def own_site(tmp_path):
    """A running server that the test may kill."""
    async with Site(tmp_path) as site:
        yield site


@pytest.fixture
async def quick_site(tmp_path):
    """A server where three seconds' absence counts as a minute's."""
    async with Site(tmp_path, command=QUICK_STAND_IN) as site:
        yield site


@pytest.fixture
async def short_site(request, tmp_path):
    """A server whose every deal is the one in the test's `deal` mark."""
    (secret,) = request.node.get_closest_marker("deal").args
    async with Site(tmp_path, command=dealing(secret)) as site:
        yield site
        assert site.take_log() == ""


@pytest.fixture
def postgres():
    server = PostgreSQL(migrated=True)
    server.start()
    yield server
    server.stop()
    server.remove()


@pytest.fixture
def tunnels(tmp_path):
    return Tunnels(tmp_path)


@pytest.fixture
def push_service():
    service = PushService()
    yield service
    service.close()


@pytest.fixture(autouse=True)
def no_earlier_trouble():
    UPTIME.__init__()
    metrics.WRITING.worked()
    failures._streaks.clear()


@pytest.fixture
def fresh_site(db):
    """The in-process site, with an empty database and no limit spent."""
    if connection.vendor == "sqlite":
        # A guest's face follows from their id, which must not depend on the tests that ran before.
        sql.execute("DELETE FROM sqlite_sequence")
    for limit in vars(limits).values():
        if isinstance(limit, limits.Rate):
            limit.clear()


@pytest.fixture
def present(monkeypatch):
    """The users who have their tables open, in this process."""
    users = set()
    monkeypatch.setattr(presence, "source", lambda table_id: {table_id: users} if table_id else {})
    return users


@pytest.fixture(autouse=True)
def same_deals(monkeypatch, settings):
    """Each table in this process has the same cards in every run."""
    numbers, settings.SECRET_KEY = count(), "the same daily deals"
    fixed = SimpleNamespace(token_hex=lambda _: f"table {next(numbers)}")
    monkeypatch.setattr("game.models.tables.secrets", fixed)
