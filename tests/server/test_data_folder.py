"""What a host does with the data folder by hand: copying it, and putting a backup in it."""

import asyncio
import shutil
import signal
import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from game.models import Table
from game.server import data_folder, restore_source, sqlite_file
from tests.support.family import Family
from tests.support.site import DATABASE, Site, patched
from tests.support.visitor import Visitor, copy_table


def tables_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM game_table").fetchone()[0]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGHUP], ids=lambda each: each.name)
async def test_a_stopped_site_leaves_one_whole_file(tmp_path, how):
    # As in a terminal. A process that is started in the background ignores both.
    default = "from signal import *; signal(SIGHUP, SIG_DFL); signal(SIGINT, default_int_handler)"
    async with Site(tmp_path, command=patched(default)) as site:
        for _ in range(3):
            await site.game(["human", "easy"])
        site.process.send_signal(how)
        assert await asyncio.to_thread(site.process.wait, 20) == 0
        assert not list(tmp_path.glob(f"data/{DATABASE}-*"))
        assert tables_in(tmp_path / "data" / DATABASE) == 3


async def test_on_windows_the_file_is_made_whole_with_the_site_still_open(own_site, tmp_path):
    await own_site.game(["human", "easy"])
    sqlite_file.empty_the_log(str(tmp_path / "data" / DATABASE))
    assert tables_in(shutil.copy(tmp_path / "data" / DATABASE, tmp_path / "copy")) == 1


async def test_a_backup_copied_over_another_sites_crashed_database_becomes_the_site(tmp_path):
    async with Site(tmp_path / "old") as old, Site(tmp_path / "new") as new:
        rosa = await Visitor.guest(old, "Rosa")
        code = await rosa.table(["human", "easy"])
        old.run("backup", "family.backup").check_returncode()
        for _ in range(3):
            await new.game(["human", "easy"])
        new.kill()
        shutil.copy(old.folder / "family.backup", new.folder / "data" / DATABASE)
        await new.start()
        rosa.site = new
        assert (await rosa.connect(code)).state["you"] == 0
        assert new.sql("PRAGMA integrity_check") == [("ok",)]
        new.run("backup", "again.backup").check_returncode()
        assert "Tables: 1." in new.run("restore", "again.backup", "--replace").stdout


async def test_an_earlier_copy_put_back_after_a_crash_is_not_mixed_with_the_crashed_log(own_site):
    file = own_site.folder / "data" / DATABASE
    await own_site.game(["human", "easy"])
    sqlite_file.empty_the_log(str(file))
    earlier = file.read_bytes()
    copy_table(own_site, own_site._players[0].code, 200)
    sqlite_file.empty_the_log(str(file))
    await own_site.game(["human", "easy"])
    own_site.kill()
    file.write_bytes(earlier)
    await own_site.start()
    assert own_site.sql("PRAGMA integrity_check") == [("ok",)]
    assert tables_in(file) == 1


async def test_restore_takes_a_data_folder_and_a_copied_database(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    async with Site(tmp_path / "old") as old:
        rosa = await Visitor.guest(old, "Rosa")
        code = await rosa.table(["human", "easy"])
    # It was killed, so the table is only in the write-ahead log.
    new = Site(tmp_path / "new")
    assert "Tables: 1." in new.run("restore", f'"{old.folder / "data"}" ').stdout
    async with new:
        rosa.site = new
        assert (await rosa.connect(code)).state["you"] == 0
    old.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    alone = shutil.copy(old.folder / "data" / DATABASE, tmp_path / "100% mine?.sqlite3")
    with restore_source.opened(alone) as source:
        assert (tables_in(source.copy), source.key) == (1, None)


def test_restore_names_the_cause_for_anything_else(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    (tmp_path / "empty").touch()
    (tmp_path / "letter").write_text("Dear Rosa, here is the backup.")
    (tmp_path / "folder").mkdir()
    (tmp_path / "moved").mkdir()
    (tmp_path / "moved" / data_folder.ON_POSTGRESQL).touch()
    with zipfile.ZipFile(tmp_path / "packed", "w") as packed:
        packed.writestr("site.backup", "")
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    (tmp_path / "cut").write_bytes((tmp_path / "other").read_bytes()[:200])
    for name, cause in {
        "missing": "does not exist",
        "empty": "it is empty",
        "letter": "not a database",
        "folder": "no database in it",
        "moved": "moved to PostgreSQL",
        "packed": "unpack it",
        "other": "no Kings Corner site",
        "cut": "malformed|damaged",
    }.items():
        with pytest.raises(CommandError, match=cause):
            call_command("restore", str(tmp_path / name))


def test_the_demo_must_be_asked_twice_on_a_site_with_players(fresh_site, monkeypatch):
    monkeypatch.setattr("game.management.commands.demo.migrate", lambda: None)
    Family()
    with pytest.raises(CommandError, match="--anyway"):
        call_command("demo", games=1)
    assert Table.objects.count() == 1
