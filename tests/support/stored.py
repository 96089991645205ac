"""Puts a table that was played in memory into the database."""

import msgspec

from accounts.models import User
from game.store import commit, new_tables
from game.store.change import Change
from game.table.reducer import advance, replay


def store(paper, host=None, *friends):
    """The friends get the seats after the host's."""
    opened = paper.rows[0].entry
    host = host or User.create_guest("Rosa")
    table = new_tables.insert_table([host.pk], opened.seats, opened.settings)
    table.secret = paper.identity.secret
    table.save()
    table.log.update(entry=msgspec.to_builtins(opened))
    for number, friend in enumerate(friends, 1):
        table.seats.filter(number=number).update(
            user=friend, name=friend.name, is_person=True, shares_device=friend == host
        )
    state = replay(paper.rows[:1])
    for row in paper.rows[1:]:
        before, state = state, advance(state, row)
        commit.append([Change(table.pk, row, before, state, host.pk)])
    table.refresh_from_db()
    return table
