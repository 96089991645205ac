"""Gives stored tables their kinds, and stored games the outcomes that their players were shown.

Earlier releases judged a game by other rules, which are kept here and nowhere else. So no past
record, rating, standing or podium changes.
"""

from collections import defaultdict
from typing import Any

import msgspec
from django.conf import settings
from django.db import migrations
from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from game.engine.choosing import changed_options
from game.engine.rules import Rules

BATCH = 500
RATERS = ("rate_match", "rate_leaver")


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("game", model).objects.using(schema_editor.connection.alias)

    tables = rows("Table")
    _set_kinds(tables, rows("LogRow"))
    ids = list(tables.exclude(dealt_at=None).order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        _fill_games(rows, ids[start : start + BATCH])
    for club in rows("Club").filter(season__gt=1):
        _store_past_seasons(club, rows("SeasonStanding"))
    departure = rows("Departure").model
    gone = tables.exclude(vacated_by=None).values_list("pk", "vacated_by")
    rows("Departure").bulk_create(departure(table_id=table, user_id=user) for table, user in gone)
    rows("OutboxMessage").filter(consumer="record_club_result").delete()
    # A game between strangers now ends by its clock, even with nobody connected.
    in_play = tables.filter(among_strangers=True, status="playing", due_at=None)
    in_play.update(due_at=timezone.now())


def _set_kinds(tables: Any, log: Any) -> None:
    """Each update wins over those before it."""
    repeats = log.filter(version=1, entry__settings__known_deal__has_key="deck").values("table")
    configured = log.filter(entry__type="configured", table__dealt_at=None).values("table")
    tables.exclude(club=None).update(kind="club")
    tables.exclude(daily=None).exclude(pk__in=repeats).update(kind="daily")
    tables.filter(pk__in=repeats, dealt_at=None).exclude(pk__in=configured).update(kind="retry")
    tables.filter(uncounted="retried").update(kind="retry")
    tables.filter(among_strangers=True).update(kind="listed")
    tables.filter(run_by="lobby").update(kind="quick")
    tables.filter(run_by="tournament").update(kind="tournament")
    # A listed table's log already says when it became one.
    openings = log.filter(version=1).exclude(table__kind__in=["own", "listed"])
    ids = list(openings.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        batch = list(log.filter(pk__in=ids[start : start + BATCH]).select_related("table"))
        for row in batch:
            row.entry["kind"] = row.table.kind
        log.bulk_update(batch, ["entry"])


def _fill_games(rows: Any, ids: list[int]) -> None:
    def by_table(found: Any) -> dict[int, list[Any]]:
        grouped = defaultdict(list)
        for each in found.filter(table__in=ids):
            grouped[each.table_id].append(each)
        return grouped

    types = ["opened", "configured", "dealt", "left", "stopped"]
    logs = by_table(rows("LogRow").filter(entry__type__in=types).order_by("version"))
    rated_games, club_results = by_table(rows("RatedGame")), by_table(rows("ClubResult"))
    waiting = by_table(rows("OutboxMessage"))
    tables = rows("Table").filter(pk__in=ids).select_related("club").order_by("pk")
    model, outcomes, rated_deals, tallied = rows("Outcome").model, [], [], []
    for table in tables.prefetch_related("seats", "rounds", "leavers"):
        log, consumers = logs[table.pk], {each.consumer for each in waiting[table.pk]}
        rated_users = {each.user_id for each in rated_games[table.pk]}
        is_unrated_yet = not consumers.isdisjoint(RATERS)
        if is_rated := _is_rated(table, log, rated_users, is_unrated_yet):
            rated_deals.append(next(row for row in log if row.entry["type"] == "dealt"))
            rated_deals[-1].entry["rated"] = True
        is_for_club = table.finished_at is None or "record_club_result" in consumers
        in_club = {each.seat: each for each in club_results[table.pk]}
        for number, (seat, columns) in enumerate(_outcomes(table, log, rated_users)):
            outcome = model(table=table, number=number, club=table.club if is_for_club else None)
            vars(outcome).update(columns, settled_at=table.finished_at or table.dealt_at)
            is_due = is_rated and is_unrated_yet and outcome.counts
            outcome.rated = outcome.user_id in rated_users or is_due
            if seat and (result := in_club.get(seat.number)):
                _add_club_result(outcome, result, table.club)
            outcomes.append(outcome)
        if _adds_to_the_tally(table, log):
            tallied.append(table.pk)
    rows("Outcome").bulk_create(outcomes, batch_size=BATCH)
    rows("LogRow").bulk_update(rated_deals, ["entry"])
    rows("Table").filter(pk__in=tallied).update(games=F("games") + 1)
    winners = rows("Seat").filter(Q(kind="human") | Q(is_person=False), table__in=tallied, won=True)
    winners.update(wins=F("wins") + 1)


def _is_rated(table: Any, log: list[Any], rated_users: set[int], is_unrated_yet: bool) -> bool:
    """A game that is over stays as it was. One in play is rated if a new one like it would be."""
    if table.finished_at and not is_unrated_yet:
        return bool(rated_users)
    chosen = [row.entry["settings"] for row in log if "settings" in row.entry][-1]
    seats = table.seats.all()
    could_be_known = table.daily or table.uncounted == "retried"
    if could_be_known or any(seat.shares_device for seat in seats):
        return False
    if any(each.assisted for each in table.rounds.all()):
        return False
    if sum(seat.is_person for seat in seats) > 1:
        return not chosen.get("hints")
    is_classic = not changed_options(msgspec.convert(chosen["rules"], Rules))
    has_no_help = chosen.get("hints") is False and chosen.get("undo", "free") != "free"
    return is_classic and has_no_help and len(seats) == 2 and not rated_users


def _outcomes(table: Any, log: list[Any], rated_users: set[int]) -> list[tuple[Any, Any]]:
    """Each with the seat that is still that person's, if there is one."""
    seats = list(table.seats.all())
    was_played_out = table.status == "finished" and not table.uncounted
    placed = [seat for seat in seats if seat.is_person and not seat.absent and was_played_out]
    merits = {seat.number: _merit(table, seat) for seat in placed}
    stayed = []
    for seat in (each for each in seats if each.is_person and not each.left):
        columns = _who(seat) | {"ending": "played", "counts": True}
        if was_played_out and seat.absent:
            stayed.append((seat, columns | {"ending": "excused", "counts": False}))
        elif was_played_out:
            # A daily deal showed as not finished once Smart had the seat.
            ending = "left" if table.daily and seat.kind != "human" else "played"
            columns |= {"ending": ending, "won": seat.won, **_place(seat, merits, placed)}
            stayed.append((seat, columns))
        elif table.status == "abandoned" and seat.user_id in rated_users:
            stayed.append((seat, columns | {"ending": "left", "place": 1}))
    came_back = {columns["user_id"] for _, columns in stayed if columns["counts"]}
    last = 1 + sum(seat.is_person and not seat.left and not seat.absent for seat in seats)
    left = []
    for seat, columns in _leavers(table, log, seats):
        if columns["user_id"] is None or columns["user_id"] not in came_back:
            columns |= {"ending": "left", "place": last, "counts": table.uncounted != "retried"}
            if seat in placed:
                columns["points"] = _place(seat, merits, placed)["points"]
            left.append((seat, columns))
    return left + stayed


def _leavers(table: Any, log: list[Any], seats: list[Any]) -> list[tuple[Any, Any]]:
    """In the order that they left. Where a latecomer has the seat, only the table lists who did."""
    dealt_at = next(row.version for row in log if row.entry["type"] == "dealt")
    entries = [row.entry for row in log if row.entry["type"] == "left" and row.version > dealt_at]
    numbers = [number for entry in entries for number in (entry["seat"], *entry.get("also", ()))]
    named = {seat.user_id for seat in seats if seat.left}
    others = [user for user in table.leavers.all() if user.pk not in named]
    found = []
    for index, number in enumerate(numbers):
        if seats[number].left and number not in numbers[index + 1 :]:
            found.append((seats[number], _who(seats[number])))
        else:
            user = others.pop(0) if others else None
            who = {"seat": number, "user_id": user and user.pk, "name": user.name if user else ""}
            found.append((None, who))
    return found


def _who(seat: Any) -> dict[str, Any]:
    same = ("user_id", "name", "shares_device")
    return {"seat": seat.number, **{column: getattr(seat, column) for column in same}}


def _merit(table: Any, seat: Any) -> tuple[int, ...]:
    if seat.left:
        return (-1,)
    scored = [
        each.number for each in table.rounds.all() if each.points and each.points[seat.number]
    ]
    lasted = max(scored, default=0) if table.scoring == "elimination" and not seat.won else 0
    return seat.won, lasted, seat.score if table.scoring in ("chips", "corners") else -seat.score


def _place(seat: Any, merits: dict[int, Any], placed: list[Any]) -> dict[str, Any]:
    """The points are those that a club would have given."""
    own, others = merits[seat.number], [merits[each.number] for each in placed if each != seat]
    beaten = sum((own > other) + (own >= other) for other in others)
    points = 60 * beaten // len(others) if others else None
    return {"place": 1 + sum(other > own for other in others), "points": points}


def _add_club_result(outcome: Any, result: Any, club: Any) -> None:
    outcome.club, outcome.points = club, result.points
    outcome.season = result.season if result.season < club.season else None
    outcome.shares_device, outcome.name = bool(result.sharer), result.sharer or outcome.name


def _adds_to_the_tally(table: Any, log: list[Any]) -> bool:
    stops = [row.entry for row in log if row.entry["type"] == "stopped"]
    counts = table.uncounted != "retried" and all(each.get("counts", True) for each in stops)
    return table.status == "finished" and counts and any(s.won for s in table.seats.all())


def _store_past_seasons(club: Any, standings: Any) -> None:
    """They listed everyone who had not left the club, even if they had been removed."""
    results = club.results.filter(season__lt=club.season, user__memberships__club=club)
    totals = results.values_list("season", "user", "sharer").annotate(
        games=Count("*"), wins=Count("won", filter=Q(won=True)), total=Sum("points")
    )
    seasons, joined = defaultdict(list), dict(club.memberships.values_list("user", "pk"))
    for season, user, sharer, games, wins, points in totals.order_by():
        seasons[season].append(
            (-round((points + 240) / (games + 4), 1), user, sharer, games, wins, points)
        )
    for season, lines in seasons.items():
        scores = sorted(line[0] for line in lines)
        for score, user, sharer, games, wins, points in sorted(lines):
            who = {"user_id": user, "name": sharer, "shares_device": bool(sharer)}
            figures = {"joined": joined[user], "games": games, "wins": wins, "points": points}
            standings.create(
                club=club, season=season, place=1 + scores.index(score), **who, **figures
            )


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0014_outcomes_and_kinds"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
