"""What becomes of someone's seats when something becomes of them."""

from collections import defaultdict
from datetime import timedelta
from typing import Any, Final

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Eviction, User
from accounts.names import numbered
from game.live import asides, direct
from game.live.entries import Abandoned, Entry
from game.live.judging import seats
from game.live.scene import Scene
from game.models import Seat, SeatRequest, Table

# A finished table may stay open in a browser for a while.
STILL_OPEN: Final = timedelta(days=1)


def show_anew(user: User) -> None:
    """Have open tables read again the user's names, and whether they have an account."""
    recent = Q(finished_at=None) | Q(finished_at__gt=timezone.now() - STILL_OPEN)
    asked = SeatRequest.objects.filter(user=user).values("seat__table")
    for involved in (asked, *(rows.values("table") for rows in _named_rows(user))):
        asides.revise(Table.objects.filter(recent, pk__in=involved))


def rename(user: User, name: str) -> None:
    """A deliberate change of name, which reaches every table where the user has played."""
    own = user.seats.filter(shares_device=False)
    others = Seat.objects.filter(table__in=own.values("table")).exclude(pk__in=own)
    beside = defaultdict(list)
    for table_id, other in others.values_list("table", "name"):
        beside[table_id].append(other)
    given = {table_id: numbered(name, taken) for table_id, taken in beside.items()}
    with transaction.atomic():
        User.objects.filter(pk=user.pk).update(name=name)
        for rows in (own, user.past_wins.filter(shares_device=False), user.chat.all()):
            rows.update(name=name)
        for table_id in (table_id for table_id in given if given[table_id] != name):
            own.filter(table=table_id).update(name=given[table_id])
        show_anew(user)


@transaction.atomic
def merge(guest: User, user: User) -> None:
    """Give `user` all that was the guest's, and forget the guest."""
    # The lock keeps the guest from being seated meanwhile, and makes a second merge find nothing.
    if not User.objects.select_for_update().filter(pk=guest.pk, is_guest=True, is_active=True):
        return
    show_anew(guest)
    shared = Seat.objects.filter(user=user).values("table")
    # Where both sat, the guest's seat becomes a second player on the same device.
    guest.seats.filter(table__in=shared).update(shares_device=True)
    for rows in (*_named_rows(guest), guest.lost_seats.all(), guest.tokens.all()):
        rows.update(user=user)
    guest.promised_seats.update(next_user=user)
    user.tables_left.add(*guest.tables_left.all())
    User.objects.filter(pk=user.pk, name="").update(name=guest.name)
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

    if table.seats.filter(user=user, left=False, table__finished_at=None).exists():
        direct.change(table, decide, user.pk)


def ban(user: User) -> None:
    """Smart stands in for them, so that the others play on and lifting the ban loses nothing."""

    def decide(scene: Scene) -> Entry | None:
        alone = list(scene.seats) == scene.state.people
        if not scene.seats or alone or scene.state.phase == "finished":
            return None
        return (
            seats.stand_in_for(scene, scene.seats[0]) if scene.state.match else seats.leave(scene)
        )

    _deactivate(user)
    for table in _unfinished_tables(user):
        direct.change(table, decide, user.pk)


def delete(user: User) -> None:
    """Delete an account. Call it outside any transaction: each table gets a short one."""
    _deactivate(user, is_being_deleted=True)
    _give_up_everything(user)
    with transaction.atomic():
        # With the lock, the second of two deletions at once finds nobody.
        for found in User.objects.select_for_update().filter(pk=user.pk):
            found.delete()


def remove_name(user: User) -> None:
    with transaction.atomic():
        User.objects.filter(pk=user.pk).update(name="")
        for rows in (*_named_rows(user), SeatRequest.objects.filter(user=user)):
            rows.update(name="")
        show_anew(user)


def before_deletion(instance: User, **signal: object) -> None:
    """However an account is deleted, the others' games go on and stay whole."""
    _deactivate(instance)
    _give_up_everything(instance)
    remove_name(instance)


def _deactivate(user: User, **columns: bool) -> None:
    """Waits for any transaction that is giving the user a seat, and none can afterward."""
    User.objects.filter(pk=user.pk).update(is_active=False, **columns)
    Eviction.order(user.pk)


def _give_up_everything(user: User) -> None:
    for table in _unfinished_tables(user):
        give_up(table, user)


def _named_rows(user: User) -> tuple[QuerySet[Any], ...]:
    return user.seats.all(), user.past_wins.all(), user.chat.all()


def _unfinished_tables(user: User) -> QuerySet[Table]:
    owned = user.seats.filter(left=False).values("table")
    return Table.objects.filter(pk__in=owned, finished_at=None).order_by("pk")
