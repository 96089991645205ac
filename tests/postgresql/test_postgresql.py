"""Runs the in-process tests that take locks again on PostgreSQL, since SQLite ignores locks."""

import os
import subprocess
import sys

import pytest

from tests.support.site import ROOT

GROUPS = {
    "races": [
        "postgresql/races.py",
        "accounts",
        "jobs/test_jobs.py",
        "notifications/test_email.py",
    ],
    "features": ["clubs/test_clubs.py", "clubs/test_tournaments.py", "lobby", "ratings"],
    "results": ["results/test_histories.py", "daily/test_daily_deal.py"],
}


@pytest.mark.parametrize("group", GROUPS)
def test_on_postgresql(group, postgres):
    paths = [f"tests/{path}" for path in GROUPS[group]]
    variables = {"TEST_DATABASE_URL": postgres.url, "HISTORIES": "3", "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *paths]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
