"""Records, lists and signs out the browsers that people are signed in on."""

from typing import Any, Final

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts.models import Device, Eviction, Handover, User
from accounts.sessions import SessionStore, keys_in, mark_renewed, note_visit

MOST_LISTED: Final = 50

# Sent with `user`, and the data of the sessions that have `ended` and of those that are `kept`.
signed_out: Final = Signal()


def on_sign_in(request: HttpRequest, **signal: object) -> None:
    """Receives `user_logged_in`."""
    if request.session.session_key is None:
        request.session.save()
    note_visit(request)
    mark_renewed(request.session)


def on_sign_out(request: HttpRequest, user: User | None, **signal: object) -> None:
    """Receives `user_logged_out`. The device goes with its session."""
    if user:
        _end_sockets_and_links(user)
        # A guest who was set aside in this browser may since have been merged into the user.
        keys = keys_in(request.COOKIES)
        own = Session.objects.filter(pk__in=keys, device__user=user)
        own.exclude(pk=request.session.session_key).delete()


def listed(user: User) -> list[Device]:
    """The most recently used first, without those that a new password has signed out."""
    stored = user.devices.select_related("session").order_by("-last_seen", "-pk")
    return [device for device in stored[:MOST_LISTED] if _opens(_data(device.session), user)]


@transaction.atomic
def sign_out(user: User, devices: QuerySet[Device]) -> None:
    """Also ends every one-time link to the user, since one of those devices may hold it."""
    _end_sockets_and_links(user)
    Handover.objects.filter(user=user).delete()
    ending = Session.objects.filter(device__in=devices.filter(user=user))
    ended = list(map(_data, ending))
    ending.delete()
    kept = list(map(_data, Session.objects.filter(device__user=user)))
    signed_out.send(User, user=user, ended=ended, kept=kept)


def move(guest: User, user: User, but: str) -> None:
    """Sign the guest's devices in as `user`, except the one whose session key is `but`."""
    for device in listed(guest):
        if device.session_id != but:
            data = _data(device.session)
            data |= {SESSION_KEY: str(user.pk), HASH_SESSION_KEY: user.get_session_auth_hash()}
            encoded = SessionStore(None, []).encode(data)
            Session.objects.filter(pk=device.session_id).update(session_data=encoded)
            guest.devices.filter(pk=device.pk).update(user=user)


def forget(user: User) -> None:
    Session.objects.filter(device__user=user).delete()


def _end_sockets_and_links(user: User) -> None:
    """The user's other devices connect again by themselves. This locks the user's row."""
    User.objects.filter(pk=user.pk).update(sign_outs=F("sign_outs") + 1)
    Eviction.order(user.pk)


def _data(session: Session) -> dict[str, Any]:
    return SessionStore(None, []).decode(session.session_data)


def _opens(data: dict[str, Any], user: User) -> bool:
    return constant_time_compare(data.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
