"""Runs the in-process tests that take locks again on PostgreSQL, since SQLite ignores locks."""

import os
import subprocess
import sys

import psycopg
import pytest

from tests.support.site import ROOT

TAKE_LOCKS = [
    *("accounts", "clubs/test_clubs.py", "clubs/test_deal_in.py", "clubs/test_game_nights.py"),
    *("clubs/test_tournaments.py", "daily/test_daily_deal.py", "jobs/test_jobs.py", "lobby"),
    *("notifications/test_email.py", "ratings/test_ratings.py", "results/test_histories.py"),
    *("results/test_merging.py", "web/test_rule_sets.py", "postgresql/races.py"),
]


@pytest.mark.timeout(480)
def test_on_postgresql(postgres):
    paths = [f"tests/{path}" for path in TAKE_LOCKS]
    with psycopg.connect(postgres.url, autocommit=True) as database:
        database.execute("CREATE DATABASE test_postgres TEMPLATE postgres")  # already migrated
        database.execute("ALTER SYSTEM SET fsync = off")
        database.execute("SELECT pg_reload_conf()")
    variables = {"TEST_DATABASE_URL": postgres.socket_url, "HISTORIES": "2", "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--reuse-db", *paths]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
