"""Puts a table that was played in memory into the database."""

from accounts.models import User
from game.live import recording
from game.live.state import advance, replay


def store(paper, host=None):
    """The host must be the only person at the table."""
    opened = paper.rows[0].entry
    host = host or User.create_guest("Rosa")
    table = recording.host_table(host.pk, opened.seats, opened.settings)
    table.secret = paper.identity.secret
    table.save()
    state = replay(paper.rows[:1])
    for row in paper.rows[1:]:
        state = advance(state, row)
        recording.append([recording.Change(table.pk, row, state, None)])
    return table
