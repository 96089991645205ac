"""Remembers how much of a table's game and chat a player has seen, on any of their devices."""

from collections.abc import Collection

from django.db.models import Max

from accounts.models import User
from game.common import news
from game.models import ChatLine, Mute, Table


def mark(user: User, code: str, version: int, line: int) -> None:
    """Neither mark goes back, or past what the table has."""
    own = user.seats.filter(table__code=code)
    table = Table.objects.filter(pk__in=own.values("table")).first()
    if table is None:
        return
    head = table.log.aggregate(head=Max("version"))["head"]
    last_line = ChatLine.shown_at(table.pk).aggregate(last=Max("pk"))["last"]
    seen, read = min(version, head), min(line, last_line or 0)
    seats = user.seats.filter(table=table)
    seats.filter(seen_version__lt=seen).update(seen_version=seen)
    changed = seats.filter(read_line__lt=read).update(read_line=read)
    if table.finished_at and _was_finished_at(table, seen):
        changed += seats.filter(result_unseen=True).update(result_unseen=False)
    if changed:
        news.announce(news.seen_by(user.pk))


def set_muted(user: User, authors: Collection[int]) -> None:
    """Their lines do not count as unread. It replaces what any device of the user's said before."""
    if set(user.mutes.values_list("author", flat=True)) != set(authors):
        user.mutes.exclude(author__in=authors).delete()
        wanted = (Mute(user=user, author=author) for author in authors)
        Mute.objects.bulk_create(wanted, ignore_conflicts=True)
        news.announce(news.seen_by(user.pk))


def _was_finished_at(table: Table, version: int) -> bool:
    return not table.log.filter(version__gt=version, entry__type__in=["acted", "stopped"]).exists()
