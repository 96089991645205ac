"""Refuses to serve with settings that would lose data or split the site."""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Final, cast

import redis
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from game.features.notifications import web_push
from game.live.presence import SILENCE_SECONDS
from game.live.pubsub import all_processes_group
from game.models import Installation, Table
from game.server import data_folder, database_lock, secret_key

logger = logging.getLogger(__name__)

# After Redis has been away, another process may take this long to notice and connect again.
SECONDS_TO_HEAR_OTHERS: Final = SILENCE_SECONDS + 5


def check() -> None:
    """Call it once the database has been migrated."""
    if connection.vendor == "postgresql":
        _check_nothing_is_left_behind()
        _check_commits_last()
    check_key()
    settings.INSTALLATION = Installation.current().name
    web_push.site_key()
    if settings.REDIS_URL:
        _check_redis_is_this_sites()
    if connection.vendor == "postgresql":
        (settings.DATA_DIR / data_folder.ON_POSTGRESQL).touch()
    connection.close()


def check_key() -> None:
    if has_the_databases_key():
        return
    file = settings.DATA_DIR / secret_key.FILE
    stored = secret_key.in_file(settings.DATA_DIR)
    if any(map(Installation.current().has_key, (stored, secret_key.trimmed(stored)))):
        remedy = f"The right one is in {file}: unset {secret_key.VARIABLE}."
    else:
        remedy = f"Put the right one back, in {file} or in {secret_key.VARIABLE}."
    raise CommandError(
        f"The secret key is not the one that this database was used with. {remedy} Only if you"
        " mean to change it, and every guest to lose their games, run `kings-corner acceptkey`."
    )


def has_the_databases_key() -> bool:
    """Also switches to the untrimmed key, if the database has always been used with that one."""
    written = secret_key.as_written(settings.DATA_DIR)
    if Installation.current().has_key(written):
        settings.SECRET_KEY = written
    return Installation.current().has_key(settings.SECRET_KEY)


def _check_nothing_is_left_behind() -> None:
    file: Path = settings.DATA_DIR / data_folder.DATABASE
    if Table.objects.exists() or not file.exists():
        return
    with closing(sqlite3.connect(file)) as old, suppress(sqlite3.OperationalError):
        if old.execute("SELECT 1 FROM game_table").fetchone():
            raise CommandError(
                f"DATABASE_URL names a database with no games, but {file} has some. To bring them,"
                " run `kings-corner backup FILE` without DATABASE_URL and then `kings-corner"
                " restore FILE` with it. To start afresh, move that file away."
            )


def _check_commits_last() -> None:
    with connection.cursor() as cursor:
        for setting in ("fsync", "synchronous_commit"):
            cursor.execute("SELECT current_setting(%s)", [setting])
            if cursor.fetchone() == ("off",):
                logger.warning(
                    "PostgreSQL has %s off, so a crash can lose answered moves.", setting
                )


def _check_redis_is_this_sites() -> None:
    """Refuse a Redis that another site uses, going by the names of its pub/sub channels."""
    client = redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, decode_responses=True)
    # Games go on without Redis, so the site starts without it too.
    with closing(client), suppress(redis.RedisError):
        give_up = time.monotonic() + SECONDS_TO_HEAR_OTHERS
        while not (channels := _listened_to(client)) and database_lock.is_in_use():
            if time.monotonic() > give_up:
                raise CommandError(
                    "Another process is serving this database, but not through this Redis."
                    " Give every process the same REDIS_URL."
                )
            time.sleep(0.1)
        if any(not name.endswith(all_processes_group(settings.INSTALLATION)) for name in channels):
            raise CommandError(
                "Another process uses this REDIS_URL with a different database. Give every process"
                " of a site the same DATABASE_URL, and each site a Redis of its own."
            )


def _listened_to(client: redis.Redis) -> list[str]:
    return cast(list[str], client.pubsub_channels(f"kings-corner*{all_processes_group('*')}"))
