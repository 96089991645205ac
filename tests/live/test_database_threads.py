import asyncio

import pytest

from accounts.models import User
from game.common.errors import RefusedError
from game.live.database_threads import DatabaseThreads
from game.store import load_table, log, new_tables
from game.store.change import Change
from game.table.entries import Row, Sat, Settings
from game.table.reducer import advance, replay

pytestmark = pytest.mark.django_db(transaction=True)


def sitting(user_id=None):
    host = User.create_guest()
    table = new_tables.insert_table([host.pk], ["human", "human"], Settings())
    row = Row(2, Sat(1, ""))
    before = replay(log.rows(table.pk))
    return Change(table.pk, row, before, advance(before, row), user_id or User.create_guest().pk)


async def test_in_one_batch_a_conflict_or_a_failure_affects_only_its_own_row():
    database = DatabaseThreads()
    good = await database.write(sitting)
    broken = await database.write(sitting, 999_999)

    won, lost, failed = await asyncio.gather(
        *map(database.append, (good, good, broken)), return_exceptions=True
    )

    assert won.owners.user_ids[1] == good.user_id
    assert lost is None
    assert isinstance(failed, RefusedError)
    versions = await database.write(load_table.versions, [good.table_id, broken.table_id])
    assert sorted(versions) == [(good.table_id, 2, 0), (broken.table_id, 1, 0)]
