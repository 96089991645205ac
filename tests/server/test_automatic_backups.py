"""The backups that the site makes by itself, and the one that a superuser downloads."""

import sqlite3
import stat
from contextlib import closing

from tests.server.test_upgrades import site_from
from tests.support.site import ROOT, Site, patched
from tests.support.visitor import Visitor
from tests.support.waiting import until

# Looks for daily jobs at once, instead of two minutes after the start.
EAGER = patched(
    "import django.apps.registry as r\n"
    "populate = r.Apps.populate\n"
    "def eager(self, apps):\n"
    "    populate(self, apps)\n"
    "    if self is r.apps:\n"
    "        from game.jobs.runner import POLLERS\n"
    "        POLLERS['periodic'] = POLLERS['periodic']._replace(seconds=0.1)\n"
    "r.Apps.populate = eager"
)


def backups(site, reason):
    return sorted((site.folder / "data/backups").glob(f"*-{reason}.backup"))


def query(file, statement):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(statement).fetchall()


async def test_a_daily_backup_keeps_the_last_seven_and_a_failure_keeps_them_all(tmp_path):
    folder = tmp_path / "data/backups"
    folder.mkdir(parents=True)
    for name in (*(f"2020-01-0{day}-000000-daily.backup" for day in range(1, 8)), "mine.backup"):
        (folder / name).touch()
    async with Site(tmp_path, command=EAGER) as site:
        await until(lambda: site.sql("SELECT problem FROM game_servicestatus") == [("",)], 60)
        *old, new = kept = backups(site, "daily")
        assert ([file.name[9] for file in old], (folder / "mine.backup").exists()) == (
            list("234567"),
            True,
        )
        assert stat.S_IMODE(new.stat().st_mode) == 0o600
        assert query(new, "SELECT * FROM game_pushkey") == site.sql("SELECT * FROM game_pushkey")

        admin = await Visitor.staff(site)
        assert "No trouble with the site." in (await admin.get("/admin/")).text
        with (folder / "2020-01-01-000000-on-request.backup").open("w") as too_big:
            too_big.truncate(2**41)
        site.sql("UPDATE game_periodicjob SET due_at = '2020-01-01 00:00:00'")
        await until(lambda: "The daily backup failed" in (site.folder / "log").read_text())
        page = (await admin.get("/admin/")).text
        assert ("Failing" in page, "too little room" in page) == (True, True)
        assert backups(site, "daily") == kept


async def test_a_downloaded_backup_restores_elsewhere_with_its_push_key(own_site, tmp_path):
    admin = await Visitor.staff(own_site)
    (host,) = await own_site.game(["human", "easy"])
    downloaded = await admin.post("/admin/backup/", timeout=60)
    assert "Downloaded the backup" in (await admin.get("/admin/hosting/")).text
    elsewhere = Site(tmp_path / "elsewhere")
    (elsewhere.folder / "file").write_bytes(downloaded.content)
    assert elsewhere.run("restore", "file").returncode == 0
    async with elsewhere:
        assert (await elsewhere.connect(host.code, host.token)).state["hand"] == host.state["hand"]
        keys = [(await each.request("GET", "/api/push")).json() for each in (own_site, elsewhere)]
        assert keys[0]["key"] == keys[1]["key"]
    assert elsewhere.sql("SELECT ended > began FROM game_outage ORDER BY id")[-1] == (1,)


def test_an_upgrade_is_backed_up_first_and_does_not_go_on_if_that_fails(tmp_path):
    site = site_from(ROOT / "tests/stored/format-5.sql", tmp_path)
    applied = "SELECT name FROM django_migrations"
    before = site.sql(applied)
    (tmp_path / "data/backups").touch()
    refused = site.run("prepare")
    assert ("could not be backed up" in refused.stderr, site.sql(applied)) == (True, before)

    (tmp_path / "data/backups").unlink()
    assert [site.run("prepare").returncode for _ in range(2)] == [0, 0]
    (backup,) = backups(site, "before-upgrade")
    assert query(backup, applied) == before != site.sql(applied)


def test_an_upgrade_that_keeps_failing_halfway_keeps_the_backup_from_before_it(tmp_path):
    site = site_from(ROOT / "tests/stored/format-5.sql", tmp_path)
    before = site.sql("SELECT name FROM django_migrations")
    site.sql("CREATE TABLE game_notice (in_the_way)")
    assert {site.run("prepare").returncode for _ in range(4)} == {1}
    first, _ = backups(site, "before-upgrade")
    assert query(first, "SELECT name FROM django_migrations") == before


async def test_postgresql_is_backed_up_as_the_older_release_left_it(tmp_path, postgres):
    async with Site(tmp_path, DATABASE_URL=postgres.url) as site:
        (host,) = await site.game(["human", "easy"])
    assert backups(site, "before-upgrade") == []
    # Going back is a migration too, and leaves the tables as release 0.3 had them.
    assert site.run("migrate", "game", "0008").returncode == 0
    assert site.run("prepare").returncode == 0
    backup = backups(site, "before-upgrade")[-1]
    assert query(backup, "SELECT name FROM sqlite_master WHERE name = 'game_notice'") == []

    elsewhere = Site(tmp_path / "elsewhere")
    assert elsewhere.run("restore", backup).returncode == 0
    async with elsewhere:
        assert (await elsewhere.connect(host.code, host.token)).state["hand"] == host.state["hand"]
