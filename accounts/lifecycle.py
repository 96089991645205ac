"""Renames, merges, bans and deletes users.

Each sends a signal, by which the game keeps its own rows in step without this app importing it.
"""

from typing import Final

from django.db import transaction
from django.dispatch import Signal

from accounts import devices
from accounts.models import Eviction, User

# Each is sent with `user`.
renamed: Final = Signal()  # and `name`, which is empty if a moderator has removed it
face_changed: Final = Signal()  # and `face`
registered: Final = Signal()
merging: Final = Signal()  # and `guest`, who is about to be deleted
banned: Final = Signal()
# It may be sent twice. Given `quickly`, a receiver may return True to finish its work later.
deleting: Final = Signal()


@transaction.atomic
def rename(user: User, name: str) -> None:
    """A deliberate change of name, which reaches every table where the user has played."""
    User.objects.filter(pk=user.pk).update(name=name)
    renamed.send(User, user=user, name=name)


@transaction.atomic
def change_face(user: User, face: str) -> None:
    """As `rename`, it reaches every table."""
    User.objects.filter(pk=user.pk).update(chosen_face=face)
    face_changed.send(User, user=user, face=face)


@transaction.atomic
def merge(guest: User, user: User, asked_from: str = "") -> None:
    """Give `user` all that was the guest's, and delete the guest.

    `asked_from` is the session key of a browser that was the guest and has signed in as `user`.
    Only on its word do the guest's other devices become the user's, and never an admin's. Otherwise
    they are signed out, or sending someone a link would be a way into their account.
    """
    # The lock keeps the guest from being seated meanwhile, and makes a second merge find nothing.
    if not User.objects.select_for_update().filter(pk=guest.pk, is_guest=True, is_active=True):
        return
    if asked_from and not user.is_staff:
        devices.move(guest, user, but=asked_from)
    elif (others := guest.devices.exclude(session=asked_from)).exists():
        devices.sign_out(guest, others)
    guest.tokens.update(user=user)
    User.objects.filter(pk=user.pk, name="").update(name=guest.name)
    User.objects.filter(pk=user.pk, chosen_face="").update(chosen_face=guest.face)
    # After those updates, since its receivers lock tables, and users must be locked first.
    merging.send(User, user=user, guest=guest)
    guest.delete()


def ban(user: User) -> None:
    _deactivate(user)
    banned.send(User, user=user)


def delete(user: User, quickly: bool = True) -> None:
    """Call it outside any transaction, so that each of the user's tables gets a short one.

    Someone with very many games in play is only locked out and made nameless, and a job goes on.
    """
    _deactivate(user, is_being_deleted=True)
    if any(has_more for _, has_more in deleting.send(User, user=user, quickly=quickly)):
        rename(user, "")
        return
    with transaction.atomic():
        # With the lock, the second of two deletions at once finds nobody.
        for found in User.objects.select_for_update().filter(pk=user.pk):
            found.delete()


def before_deletion(instance: User, **signal: object) -> None:
    """Receives `pre_delete`, so that a user who is deleted some other way is let go of too."""
    _deactivate(instance)
    deleting.send(User, user=instance, quickly=False)
    rename(instance, "")
    devices.forget(instance)


def _deactivate(user: User, **columns: bool) -> None:
    """Waits for any transaction that is giving the user a seat, and none can afterward."""
    User.objects.filter(pk=user.pk).update(is_active=False, **columns)
    Eviction.order(user.pk)
