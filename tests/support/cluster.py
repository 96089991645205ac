"""Two servers that share a real PostgreSQL and a real Redis."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import psycopg

from tests.support.services import PostgreSQL, Redis
from tests.support.site import Site


@asynccontextmanager
async def running_cluster(folder, *options, migrated=True, **variables):
    redis, postgres = Redis(), PostgreSQL(migrated=migrated)
    postgres.start()
    await redis.start()
    shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    variables = shared | {"KINGS_CORNER_SECRET_KEY": "shared"} | variables
    sites = [Site(folder / name, *options, **variables) for name in ("one", "two")]

    def sql(statement, *values):
        with psycopg.connect(postgres.url) as database:
            return database.execute(statement, values).fetchall()

    try:
        # Together, so that both try to migrate a database that is empty.
        await asyncio.gather(*(site.start() for site in sites))
        yield SimpleNamespace(
            one=sites[0], two=sites[1], sites=sites, redis=redis, postgres=postgres, sql=sql
        )
    finally:
        for site in sites:
            await site.hang_up()
            site.kill()
        redis.stop()
        postgres.stop()
        postgres.remove()
