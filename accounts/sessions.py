"""Sessions whose cookie is never lost by accident, and that can be read without a write.

A guest is nothing but their cookie, so it holds a list of session keys, newest first, and the first
one that the database knows is used. A key that it does not know stays in the list: the site may be
serving the wrong folder, or an older backup. A guest's key also stays while someone else is signed
in on the same browser, which is how the guest comes back when they sign out.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.contrib.sessions.models import Session
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.crypto import constant_time_compare

from accounts.models import MAX_USER_AGENT_LENGTH, VISITS_NOTED_EVERY, Device, User
from game.common import sql
from game.common.outages import if_possible, note_failed_write

MOST_KEYS: Final = 12
RENEWED_AT: Final = "_renewed_at"
_DATA: Final = "SELECT session_data FROM django_session WHERE session_key = %s"


class SessionStore(db.SessionStore):
    """`other_keys` are the rest of the browser's cookie.

    Do not rename this class: Django signs stored sessions with its name.
    """

    def __init__(self, key: str | None, cookie_keys: list[str]) -> None:
        super().__init__(key)
        self.other_keys = [each for each in cookie_keys if each != key]

    def load(self) -> dict[str, Any]:
        """Whatever its expiry, which a wrong clock would bring early. The daily tidy ends it."""
        stored = sql.select(_DATA, self.session_key or "")
        # For a key that is not stored, Django's own `load` forgets it.
        return self.decode(stored[0][0]) if stored else super().load()

    def cycle_key(self) -> None:
        """The device goes with the old key, so have it recorded again."""
        super().cycle_key()
        self.pop(RENEWED_AT, None)

    @property
    def cookie_keys(self) -> list[str]:
        return [*filter(None, [self.session_key]), *self.other_keys][:MOST_KEYS]


def open_session(cookies: Mapping[str, str]) -> SessionStore:
    """The browser's first session that still exists, or else a new one that is not yet saved."""
    keys = keys_in(cookies)
    for key in keys:
        session = SessionStore(key, keys)
        if session.keys() and not (session.other_keys and _has_lost_its_user(session)):
            return session
    return SessionStore(None, keys)


def quick_user_id(cookies: Mapping[str, str]) -> int | None:
    """The user, if the cookie's first session is an active one's. Otherwise ask `open_session`.

    It does for the usual case what Django's `get_user` does, in plain SQL: after a restart,
    thousands of sockets need it at once.
    """
    key = next(iter(keys_in(cookies)), "")
    for (stored,) in sql.select(_DATA, key) if key else ():
        session = SessionStore(key, []).decode(stored)
        user_id = int(session.get(SESSION_KEY, 0))
        query = "SELECT password, guest_session_hash FROM accounts_user WHERE id = %s AND is_active"
        for password, guest_session_hash in sql.select(query, user_id):
            user = User(password=password, guest_session_hash=guest_session_hash)
            if constant_time_compare(
                session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash()
            ):
                return user_id
    return None


def set_session_aside(request: HttpRequest) -> None:
    """Go on in a new session. The present one is used again once the new one has ended."""
    assert isinstance(request.session, SessionStore)
    request.session = SessionStore(None, request.session.cookie_keys)


@transaction.atomic
def note_visit(request: HttpRequest) -> None:
    """Record the device of a session that has been saved, and that its user was here."""
    session, now = request.session, timezone.now()
    user_id, key = session.get(SESSION_KEY), session.session_key or ""
    # Both rows are locked, since either may be being deleted.
    if (
        user_id
        and User.objects.filter(pk=user_id).update(last_seen=now)
        and Session.objects.select_for_update().filter(pk=key).exists()
    ):
        header = request.META.get("HTTP_USER_AGENT", "")
        user_agent = re.sub("[^ -~]", "", header)[:MAX_USER_AGENT_LENGTH]
        Device.objects.bulk_create(
            [Device(session_id=key, user_id=user_id, user_agent=user_agent, last_seen=now)],
            update_conflicts=True,
            unique_fields=["session"],
            update_fields=["user_agent", "last_seen"],
        )


def mark_renewed(session: SessionBase) -> None:
    session[RENEWED_AT] = int(timezone.now().timestamp())


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = open_session(request.COOKIES)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        patch_vary_headers(response, ["Cookie"])
        was_saved = response.status_code < 500 and _save_if_due(request, session)
        if was_saved or set(session.cookie_keys) != set(keys_in(request.COOKIES)):
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                ".".join(session.cookie_keys),
                max_age=settings.SESSION_COOKIE_AGE if session.cookie_keys else 0,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


def _save_if_due(request: HttpRequest, session: SessionStore) -> bool:
    """Saves a change, and once an hour a later expiry and the visit.

    A page that only reads survives a failure.
    """
    if session.is_empty():
        return False
    age = abs(timezone.now().timestamp() - session.get(RENEWED_AT, 0))
    is_changed, is_due = session.modified, age >= VISITS_NOTED_EVERY.total_seconds()
    if not (is_changed or is_due):
        return False
    if is_due:
        mark_renewed(session)
    try:
        session.save()
    except UpdateError as error:
        # Django raises this both for a failed write and for a session that another tab has ended.
        if session.exists(session.session_key or ""):
            failure = error.__context__ or error
            if is_changed:
                raise failure from None
            note_failed_write(failure)
        return False
    if is_due:
        with if_possible():
            note_visit(request)
    if session.other_keys:
        # A guest who was set aside must last as long as the cookie does.
        waiting = Session.objects.filter(pk__in=session.other_keys)
        with suppress(OperationalError):
            waiting.update(expire_date=session.get_expiry_date())
    return True


def keys_in(cookies: Mapping[str, str]) -> list[str]:
    return re.findall("[a-z0-9]{32}", cookies.get(settings.SESSION_COOKIE_NAME, ""))[:MOST_KEYS]


def _has_lost_its_user(session: SessionStore) -> bool:
    user_id = session.get(SESSION_KEY)
    return user_id is not None and not User.objects.filter(pk=user_id).exists()
