import asyncio

import pytest

from accounts.models import User
from game.live import founding, reading, recording
from game.live.database import Database
from game.live.entries import Row, Sat, Settings
from game.live.folding import advance, replay
from game.refusals import RefusedError

pytestmark = pytest.mark.django_db(transaction=True)


def sitting(user_id=None):
    host = User.create_guest()
    table = founding.host_table(host.pk, ["human", "human"], Settings())
    row = Row(2, Sat(1, ""))
    state = advance(replay(reading.since(table.pk, 0)[0]), row)
    return recording.Change(table.pk, row, state, user_id or User.create_guest().pk)


async def test_in_one_batch_a_conflict_or_a_failure_affects_only_its_own_row():
    database = Database()
    good = await database.write(sitting)
    broken = await database.write(sitting, 999_999)

    won, lost, failed = await asyncio.gather(
        *map(database.append, (good, good, broken)), return_exceptions=True
    )

    assert won.extras.owners[1] == good.user_id
    assert lost is None
    assert isinstance(failed, RefusedError)
    versions = await database.write(reading.versions, [good.table_id, broken.table_id])
    assert sorted(versions) == [(good.table_id, 2, 0), (broken.table_id, 1, 0)]
