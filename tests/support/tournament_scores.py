"""Works out a tournament's standings without the site's own code for it."""

from collections import Counter
from datetime import UTC, datetime
from fractions import Fraction

import msgspec

from game.table.entries import Entry, Row
from game.table.reducer import replay


def scores_from_the_logs(cluster, table_ids):
    """Each name's points and wins, worked out afresh from the rules that the manual states."""
    points, wins = Counter(), Counter()
    for table in table_ids:
        log = cluster.sql(
            "SELECT version, entry FROM game_logrow WHERE table_id = %s ORDER BY 1", table
        )
        state = replay(
            [Row(v, msgspec.convert(entry, Entry), "", datetime.now(UTC)) for v, entry in log]
        )
        (result,) = state.match.results
        stayed = [seat.kind == "human" for seat in state.seats]
        merits = [
            (stayed[seat], seat in result.winners, -left) for seat, left in enumerate(result.points)
        ]
        for seat, name in cluster.sql(
            "SELECT number, name FROM game_seat WHERE table_id = %s", table
        ):
            others = merits[:seat] + merits[seat + 1 :]
            beaten = sum(
                1 if merits[seat] > each else Fraction(merits[seat] == each, 2) for each in others
            )
            points[name] += 120 * beaten / len(others) * stayed[seat]
            wins[name] += merits[seat] == max(merits) and stayed[seat]
    return {name: (points[name], wins[name]) for name in points}
