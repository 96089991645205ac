"""What a host relies on: start-up checks, metrics, logs, backups and housekeeping."""

import asyncio
import logging
import sqlite3
import stat
from contextlib import closing, suppress
from itertools import cycle

import httpx
import psycopg
import pytest

from config.logs import RedactingFormatter
from tests.support.player import play_round, position
from tests.support.services import Redis
from tests.support.site import Site, patched, patched_after_setup
from tests.support.visitor import Visitor, owner_id, table_id
from tests.support.waiting import until

IMPATIENT = patched_after_setup(
    "from game.server import startup_checks; startup_checks.SECONDS_TO_HEAR_OTHERS = 1"
)


def refusal(site, *arguments, **variables):
    ran = site.run(*arguments or ("serve", "--port", "0"), **variables)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1), ran.stderr
    return ran.stderr


async def succeeds(site, *arguments, **variables):
    ran = await asyncio.to_thread(site.run, *arguments, **variables)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


async def test_the_deployment_check_is_clean_with_a_public_url(tmp_path):
    url = {"KINGS_CORNER_PUBLIC_URL": "https://cards.example.org"}
    assert "no issues" in await succeeds(
        Site(tmp_path, **url), "check", "--deploy", "--fail-level", "WARNING"
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "sqlite:///here.db"),
        ("DATABASE_URL", "mysql://localhost/cards"),
        ("REDIS_URL", "localhost:6379"),
        ("KINGS_CORNER_TRUSTED_PROXIES", "caddy"),
        ("KINGS_CORNER_METRICS", "yes"),
        ("KINGS_CORNER_LOG_LEVEL", "loud"),
    ],
)
def test_a_setting_that_cannot_work_is_named(tmp_path, name, value):
    assert f"{name} must" in refusal(Site(tmp_path), **{name: value})


async def test_start_up_refuses_a_second_process_another_key_and_newer_data(own_site):
    assert "the same REDIS_URL" in refusal(own_site)
    own_site.kill()
    own_site.environment["KINGS_CORNER_SECRET_KEY"] = "another"
    assert "kings-corner acceptkey" in refusal(own_site)
    assert "secret key is not the one" in refusal(own_site, "backup", "file")
    assert "no site here" in refusal(own_site, "backup", "file", "--data-dir", "mistyped")
    await succeeds(own_site, "acceptkey")
    await own_site.start()
    own_site.sql(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('game', '9999', '2099-01-01')"
    )
    assert "newer release" in refusal(own_site)


async def test_processes_must_share_both_redis_and_the_database_or_neither(tmp_path):
    redis, another = Redis(), Redis()
    await redis.start()
    await another.start()
    try:
        async with Site(tmp_path / "one", command=IMPATIENT, REDIS_URL=redis.url) as one:
            await until(lambda: 'service="redis"} 1' in one.metrics())
            assert "different database" in refusal(Site(tmp_path / "other", REDIS_URL=redis.url))
            assert "not through this Redis" in refusal(one, REDIS_URL=another.url)
            same = {"KINGS_CORNER_DATA_DIR": str(one.folder / "data"), "REDIS_URL": redis.url}
            async with Site(tmp_path / "two", **same) as two:
                (host,) = await one.game(["human", "smart"])
                assert (await two.connect(host.code, host.token)).state["hand"] == host.state[
                    "hand"
                ]
    finally:
        redis.stop()
        another.stop()


async def test_metrics_are_on_their_own_port_and_the_log_tells_no_secrets(tmp_path):
    async with Site(tmp_path, KINGS_CORNER_LOG_LEVEL="info") as site:
        host, friend = await site.game(["human", "human"])
        await friend.refusal("end")
        await play_round(host, friend)
        assert (await site.request("GET", "/metrics")).status_code == 404
        for line in (
            "kings_corner_sockets 2.0",
            "kings_corner_tables 1.0",
            'kings_corner_commands_total{outcome="not_your_turn"} 1.0',
            'kings_corner_responses_total{status="201"} 3.0',
            f"kings_corner_commit_seconds_count {host.state['version'] - 1}.0",
        ):
            assert line in site.metrics()

        site.sql(
            "UPDATE game_logrow SET entry = json_set(entry, '$.first', 'KS') WHERE version = 3"
        )
        assert (await site.request("GET", f"/t/{host.code}/deals")).status_code == 500
        log = site.take_log()
        assert "Table 1, version 3: Dealt" in log
        assert "Traceback" in log
        private = [host.code, host.token, host.state["fairness"]["secret"], "Player 1"]
        assert [each for each in private if each in log] == []


@pytest.mark.parametrize(
    ("said", "private"),
    [
        ('no\nDETAIL:  Failing row contains (1, {"deck": ["KS"]}, tH3)', "tH3"),
        ("Can't reach redis://:hunter2@cache:6379", "hunter2"),
        ("Internal Server Error: /account/reset/MQ/abc-123", "abc-123"),
        ("Internal Server Error: /account/device/abc_123", "abc_123"),
        ("KeyError: Position(hands=(('KS', 'X1'),))", "KS"),
        ("secret=" + "ab" * 32, "abab"),
    ],
)
def test_what_an_exception_repeats_is_blanked(said, private):
    assert private not in RedactingFormatter().format(logging.makeLogRecord({"msg": said}))


async def a_game_in_a_browser(site):
    rosa = await Visitor.guest(site, "Zoë 🎉")
    player = await rosa.connect(await rosa.table(["human", "smart"]))
    await player.do("start")
    await player.do("chat", text="Hello")
    return rosa, player


async def check_a_running_site_is_backed_up_and_restored(site, file):
    rosa, player = await a_game_in_a_browser(site)
    saved = position(player.state)

    async def keep_playing():
        while not file.exists():
            await play_round(*await site.game(["human", "human"]))

    await asyncio.gather(keep_playing(), succeeds(site, "backup", file))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "there already" in refusal(site, "backup", file)
    await player.play_round()
    (later,) = await site.game(["human", "smart"])

    assert "--replace" in refusal(site, "restore", file)
    said = await succeeds(site, "restore", file, "--replace")
    assert await until(lambda: player.socket.close_code) == 4401
    assert (await site.connect(later.code)).frames[0]["code"] == "not_found"
    again = await rosa.connect(player.code)
    assert position(again.state) == saved
    assert (await again.play_round())["phase"] == "finished"
    await site.game(["human", "smart"])

    await succeeds(site, "restore", said.split("this, restore ")[1].splitlines()[0], "--replace")
    assert position((await site.connect(later.code, later.token)).state) == position(later.state)


async def test_a_running_site_on_sqlite_is_backed_up_and_restored(own_site, tmp_path):
    await check_a_running_site_is_backed_up_and_restored(own_site, tmp_path / "backup")
    assert "can't be read as a backup" in refusal(
        own_site, "restore", tmp_path / "log", "--replace"
    )


async def test_a_running_site_on_postgresql_is_backed_up_and_restored(postgres, tmp_path):
    async with Site(tmp_path, DATABASE_URL=postgres.url) as site:
        await check_a_running_site_is_backed_up_and_restored(site, tmp_path / "backup")
        postgres.stop()
        postgres.start()
        with psycopg.connect(postgres.url, autocommit=True) as database:
            locks = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
            await until(lambda: database.execute(locks).fetchone())
        assert "the same REDIS_URL" in refusal(site)


async def test_a_site_moves_from_sqlite_to_postgresql_on_another_machine(
    postgres, own_site, tmp_path
):
    await succeeds(own_site, "demo", "--games", "5")
    rosa, player = await a_game_in_a_browser(own_site)
    data = (await rosa.get("/account/download")).json()
    own_site.kill()
    assert "kings-corner backup" in refusal(own_site, DATABASE_URL=postgres.url)
    await succeeds(own_site, "backup", tmp_path / "backup")

    rosa.site = new = Site(tmp_path / "new", DATABASE_URL=postgres.url)
    assert "Tables: 20. Users: 8." in await succeeds(new, "restore", tmp_path / "backup")
    async with new:
        assert (await rosa.get("/account/download")).json() == data
        again = await rosa.connect(player.code)
        assert position(again.state) == position(player.state)
        await again.play_round()
        await new.game(["human", "human"])
    for command in (["serve"], ["backup", "file"], ["restore", tmp_path / "backup"], ["tidy"]):
        assert "DATABASE_URL is not set" in refusal(new, *command, DATABASE_URL="")


async def test_housekeeping_deletes_only_what_never_played(own_site):
    site = own_site
    players = await site.game(["human", "human"])
    await play_round(*players)
    rematch = (await players[0].do("rematch"))["next_table"]
    unfinished, leaver = await site.game(["human", "human"])
    await leaver.do("leave")
    idler = await site.guest("Never played")
    never_started = await site.table(idler, ["human", "human"])
    left_open = await site.connect(never_started, idler)
    await Visitor(site).register("Registered")
    site.sql("UPDATE game_logrow SET created_at = '2020-01-01'")
    site.sql("UPDATE accounts_user SET date_joined = '2020-01-01'")
    recent = await site.table(await site.guest("Recent"), ["human", "human"])

    assert await succeeds(site, "tidy") == "Tables deleted: 1. Guests deleted: 1.\n"
    assert await until(lambda: left_open.socket.close_code) == 4401
    assert all(table_id(site, code) for code in (players[0].code, rematch, unfinished.code, recent))
    assert owner_id(site, unfinished.code, 1)
    assert site.sql("SELECT count(*) FROM accounts_user WHERE name = 'Never played'") == [(0,)]


async def test_it_stops_when_told_to_even_in_the_middle_of_pages(own_site):
    async def keep_asking():
        with suppress(httpx.TransportError):
            while await own_site.guest():
                pass

    await (await own_site.game(["human", "expert"]))[0].do("hint")
    asking = asyncio.gather(*(keep_asking() for _ in range(8)))
    await until(lambda: own_site.sql("SELECT count(*) > 20 FROM accounts_user") == [(1,)])
    own_site.process.terminate()
    assert await asyncio.to_thread(own_site.process.wait, 20) == 0
    await asking
    assert "leaked" not in own_site.take_log()


async def test_a_restore_that_fails_on_postgresql_leaves_the_site_working(postgres, tmp_path):
    async with Site(tmp_path, DATABASE_URL=postgres.url) as site:
        await site.game(["human", "smart"])
        await succeeds(site, "backup", "broken")
        with closing(sqlite3.connect(tmp_path / "broken")) as backup, backup:
            backup.execute("UPDATE game_seat SET user_id = 999")
        host, friend = await site.game(["human", "human"])
        assert "Nothing was restored" in site.run("restore", "broken", "--replace").stderr
        await play_round(host, friend, *await site.game(["human", "human"]))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
async def test_the_copy_made_before_a_restore_has_every_move_that_was_confirmed(
    request, tmp_path, database
):
    url = request.getfixturevalue("postgres").url if database == "postgresql" else ""
    async with Site(tmp_path, DATABASE_URL=url) as site:
        await succeeds(site, "backup", "empty")
        (host,) = await site.game(["human", "smart"])

        async def keep_changing():
            for pace in cycle(("fast", "normal")):
                if (await host.ask("pace", pace=pace))["type"] == "error":
                    return

        changing = asyncio.create_task(keep_changing())
        said = await succeeds(site, "restore", "empty", "--replace")
        await until(lambda: host.socket.close_code)
        changing.cancel()
        with closing(sqlite3.connect(said.split("this, restore ")[1].splitlines()[0])) as copy:
            saved = copy.execute("SELECT max(version) FROM game_logrow").fetchone()[0]
        assert saved == host.state["version"] > 10
        assert "Traceback" not in site.take_log()


@pytest.mark.parametrize("saved_as", ["{}\n", "{}\r\n", "\ufeff{}", " {} \n\n"])
async def test_a_key_file_that_an_editor_has_saved_is_the_same_key(own_site, saved_as):
    rosa, file = await Visitor.guest(own_site), own_site.folder / "data/secret-key"
    code = await rosa.table(["human", "smart"])
    file.write_bytes(saved_as.format(file.read_text()).encode())
    await own_site.restart()
    assert (await rosa.connect(code)).state["you"] == 0


async def test_a_key_that_has_always_had_its_newline_still_works_and_survives_a_restore(tmp_path):
    untrimmed = patched("from game.server import secret_key; secret_key.trimmed = str")
    (tmp_path / "data").mkdir()
    (tmp_path / "data/secret-key").write_text("written with echo\n")
    async with Site(tmp_path, command=untrimmed) as site:
        rosa = await Visitor.guest(site)
        code = await rosa.table(["human", "smart"])
    await succeeds(Site(tmp_path), "backup", "file")
    await succeeds(Site(tmp_path / "new"), "restore", tmp_path / "file")
    for folder in (tmp_path, tmp_path / "new"):
        async with Site(folder) as rosa.site:
            assert (await rosa.connect(code)).state["you"] == 0


async def test_a_key_that_starts_with_a_dollar_is_used_and_a_wrong_one_gets_safe_advice(own_site):
    own_site.kill()
    advice = refusal(own_site, KINGS_CORNER_SECRET_KEY="$ecret")
    assert "secret-key: unset KINGS_CORNER_SECRET_KEY" in advice


def test_sqlite_is_told_to_flush_to_the_disk_itself_on_a_mac(tmp_path):
    ask = "from django.db import connection as c"
    ask += "; print(c.cursor().execute('PRAGMA fullfsync').fetchone())"
    assert Site(tmp_path).run("shell", "-v", "0", "-c", ask).stdout == "(1,)\n"
