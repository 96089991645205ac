"""What becomes of someone's seats when something becomes of them."""

from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Eviction, User
from game.live import asides, direct
from game.live.entries import Abandoned, Entry
from game.live.judging import seats
from game.live.scene import Scene
from game.models import Seat, SeatRequest, Table

# A finished table may stay open in a browser for a while.
STILL_OPEN: Final = timedelta(days=1)


def show_anew(user: User) -> None:
    """Their name has changed, or whether they have an account."""
    recent = Q(finished_at=None) | Q(finished_at__gt=timezone.now() - STILL_OPEN)
    seated = Seat.objects.filter(user=user).values("table")
    asked = SeatRequest.objects.filter(user=user).values("seat__table")
    for involved in (seated, asked, user.chat.values("table")):
        asides.revise(Table.objects.filter(recent, pk__in=involved))


def rename(user: User, name: str) -> None:
    if name != user.name:
        user.name = name
        user.save(update_fields=["name"])
        show_anew(user)


@transaction.atomic
def merge(guest: User, user: User) -> None:
    """Give `user` all that was the guest's, and forget the guest."""
    show_anew(guest)
    shared = Seat.objects.filter(user=user).values("table")
    # Where both sat, the guest's seat becomes a second player on the same device.
    guest.seats.filter(table__in=shared, name="").update(name=guest.name or "Guest")
    guest.seats.update(user=user)
    user.tables_left.add(*guest.tables_left.all())
    guest.chat.update(user=user)
    guest.tokens.update(user=user)
    rename(user, user.name or guest.name)
    guest.delete()


def play_each_other(one: User, other: User) -> bool:
    return _unfinished_tables(one).filter(pk__in=_unfinished_tables(other)).exists()


def give_up(table: Table, user: User) -> None:
    """Leave a table. A game with nobody else in it ends, with no winner."""

    def decide(scene: Scene) -> Entry | None:
        if not scene.seats or scene.state.phase == "finished":
            return None
        alone = scene.state.match and list(scene.seats) == scene.state.people
        return Abandoned() if alone else seats.leave(scene)

    direct.change(table, decide, user.pk)


def ban(user: User) -> None:
    """Smart stands in for them, so that the others play on and lifting the ban loses nothing."""

    def decide(scene: Scene) -> Entry | None:
        alone = list(scene.seats) == scene.state.people
        if not scene.seats or alone or scene.state.phase == "finished":
            return None
        return seats.stand_in_for(scene, user.pk) if scene.state.match else seats.leave(scene)

    user.is_active = False
    user.save(update_fields=["is_active"])
    Eviction.order(user.pk)
    for table in _unfinished_tables(user):
        direct.change(table, decide, user.pk)


def remove_name(user: User) -> None:
    user.name = ""
    user.save(update_fields=["name"])
    for seat in user.seats.exclude(name=""):
        seat.name = f"Player {seat.number + 1}"
        seat.save(update_fields=["name"])
    show_anew(user)


def before_deletion(instance: User, **signal: object) -> None:
    """However an account is deleted, the others' games go on and stay whole."""
    for table in _unfinished_tables(instance):
        give_up(table, instance)
    remove_name(instance)
    Eviction.order(instance.pk)


def _unfinished_tables(user: User) -> QuerySet[Table]:
    owned = user.seats.filter(left=False).values("table")
    return Table.objects.filter(pk__in=owned, finished_at=None).order_by("pk")
