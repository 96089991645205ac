"""Compares what the players were told with what the database holds after the faults."""

import hashlib
import json
from collections import Counter, defaultdict

import msgspec

from game.protocol.state_frames import state_frame
from game.table.command_keys import command_key
from game.table.entries import Extended, Left, Row, StoodIn, TimedOut
from game.table.reducer import advance
from game.table.seat_owners import SeatOwners
from game.table.state import TableState
from game.table.table_identity import TableIdentity
from tests.support.faults.bots import view_of
from tests.support.faults.workload import TOURNAMENT_PLAYERS, TOURNAMENT_ROUNDS
from tests.support.tournament_scores import scores_from_the_logs


def audit_matches(cluster, bots):
    """Returns how much was checked."""
    tally, by_table = Counter(), defaultdict(list)
    for bot in bots:
        by_table[bot.code].append(bot)
    for code, players in by_table.items():
        ((table_id, secret, status),) = cluster.sql(
            "SELECT id, secret, status FROM game_table WHERE code = %s", code
        )
        query = (
            "SELECT version, entry, command FROM game_logrow WHERE table_id = %s ORDER BY version"
        )
        rows = [
            msgspec.convert(dict(zip(Row.__struct_fields__, row, strict=False)), Row)
            for row in cluster.sql(query, table_id)
        ]
        states = [TableState()]
        for row in rows:
            states.append(advance(states[-1], row))
        assert [row.version for row in rows] == list(range(1, len(rows) + 1))
        assert (status, states[-1].phase) == ("finished", "finished")
        # Every bot plays at once, so a missed turn or a lost seat would be a fault's doing.
        losses = [row for row in rows if isinstance(row.entry, TimedOut | StoodIn | Left)]
        assert not losses, around(cluster, table_id, losses[0].version)
        tally.update(matches=1, extensions=sum(isinstance(row.entry, Extended) for row in rows))
        for bot in players:
            digest = hashlib.sha256(bot.token.encode()).hexdigest()
            ((user_id,),) = cluster.sql(
                "SELECT user_id FROM accounts_token WHERE digest = %s", digest
            )
            check_answers(bot, user_id, rows)
            check_seat(cluster, bot, user_id, table_id, states)
            check_views(bot, TableIdentity(table_id, code, secret), states)
            tally.update(
                moves=len(bot.confirmed), views=len(bot.views), unavailable=bot.unavailable
            )
    return tally


def around(cluster, table_id, version):
    """The rows that led to a version, and the outages that were stored near it."""
    rows = cluster.sql(
        "SELECT created_at, entry FROM game_logrow"
        " WHERE table_id = %s AND version BETWEEN %s AND %s ORDER BY version",
        *(table_id, version - 8, version),
    )
    outages = cluster.sql(
        "SELECT began, ended FROM game_outage WHERE abs(extract(epoch FROM ended - %s)) < 120",
        rows[-1][0],
    )
    return "\n".join(" ".join(map(str, each)) for each in [*rows, *outages])


def check_answers(bot, user_id, rows):
    def versions(command_id):
        return [row.version for row in rows if row.command == command_key(user_id, command_id)]

    for command_id, answered_at in bot.confirmed.items():
        (version,) = versions(command_id)
        assert version <= answered_at
    assert [command_id for command_id in bot.refused if versions(command_id)] == []


def check_seat(cluster, bot, user_id, table_id, states):
    """After the deal, a player was sent their own seat's view, and never another's."""
    query = "SELECT number FROM game_seat WHERE table_id = %s AND user_id = %s"
    ((seat,),) = cluster.sql(query, table_id, user_id)
    assert {seen.you for seen in bot.views if states[seen.version].match} == {seat}


def check_views(bot, table, states):
    """Every state that a player was ever sent is what the log says it should have been."""
    versions = [seen.version for seen in bot.views]
    assert versions == sorted(versions)
    assert versions[-1] == states[-1].version
    for seen in bot.views:
        state = states[seen.version]
        seats = range(len(state.seats))
        frame = state_frame(table, state, SeatOwners(tuple(seats), ("",) * len(seats)), seen.you)
        assert seen == view_of(json.loads(msgspec.json.encode(frame, enc_hook=str)))


def audit_tournament(cluster, code, standings):
    """Everyone was seated in each round, no table is left over, and each was scored once."""
    seated = cluster.sql(
        "SELECT p.table_id FROM game_pairing p"
        " JOIN game_entrant e ON e.id = p.entrant_id"
        " JOIN game_tournament t ON t.id = e.tournament_id WHERE t.code = %s",
        code,
    )
    in_the_club = cluster.sql(
        "SELECT g.id FROM game_table g"
        " JOIN game_tournament t ON t.club_id = g.club_id WHERE t.code = %s",
        code,
    )
    tables = {table for (table,) in seated}
    assert tables == {table for (table,) in in_the_club}
    assert len(seated) == TOURNAMENT_PLAYERS * TOURNAMENT_ROUNDS
    shown = {line["name"]: (line["points"], line["wins"]) for line in standings}
    assert shown == scores_from_the_logs(cluster, tables)
