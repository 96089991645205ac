"""Database settings under which a commit survives a crash."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from config.environment import with_escaped_password
from game.server import data_folder, sqlite_file


def database_settings(url: str, folder: Path) -> dict[str, Any]:
    if not url:
        return _sqlite(folder / data_folder.DATABASE)
    if url.startswith(("postgres://", "postgresql://", "psql://", "pgsql://")):
        return _postgresql(environ.Env.db_url_config(with_escaped_password(url, "DATABASE_URL")))
    if (
        url.startswith("sqlite:")
        and (file := Path(environ.Env.db_url_config(url)["NAME"])).is_absolute()
    ):
        return _sqlite(file)
    # In memory, or by a relative path, the games would not be there at the next start.
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name."
        " Unset it to keep the games in the data folder."
    )


def _sqlite(file: Path) -> dict[str, Any]:
    # FULL makes a commit survive a power cut, and on a Mac that takes `fullfsync` too.
    # IMMEDIATE makes writers queue instead of failing.
    options = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
    }
    name = data_folder.private_file(file)
    sqlite_file.set_aside_a_stray_log(name)
    engine = "django.db.backends.sqlite3"
    # A thread keeps its connection, since opening one costs more than most pages' queries.
    return {"ENGINE": engine, "NAME": name, "OPTIONS": options, "CONN_MAX_AGE": None}


def _postgresql(database: dict[str, Any]) -> dict[str, Any]:
    options = {
        # Left to keep trying, the pool backs off for minutes. Giving up makes it try on demand.
        "pool": {"min_size": 4, "max_size": 16, "timeout": 5, "reconnect_timeout": 2},
        # A server that vanishes without a word must not hold a thread for a quarter of an hour.
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "tcp_user_timeout": 15_000,
    }
    return database | {"OPTIONS": options | database.get("OPTIONS", {}), "CONN_HEALTH_CHECKS": True}
