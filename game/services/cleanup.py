"""Deletes what nobody will miss. A table that was dealt is kept, and so is anyone with a game."""

import logging
from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.utils import timezone

from accounts import lifecycle
from accounts.models import ADMINS_HANDOVER_LASTS, Handover, UseCount, User
from accounts.sessions import SessionStore
from game.models import (
    ChatLine,
    Club,
    FormerOwner,
    LogRow,
    Membership,
    Notice,
    Outage,
    Outcome,
    PuzzleAttempt,
    RuleSet,
    Seat,
    SeatRequest,
    Table,
)
from game.services import outages

logger = logging.getLogger(__name__)

KEPT_FOR: Final = timedelta(days=30)


def tidy() -> tuple[int, int]:
    """Returns how many tables and guests went. It is safe to run in several processes at once."""
    now = timezone.now()
    # Ages are in the site's working time, so that a clock which jumps makes nothing old.
    old = outages.working_time_ago(KEPT_FOR, now)
    # A rematch that has not been dealt is where its group's link leads, so it stays.
    tables = Table.objects.filter(
        dealt_at=None, previous=None, successor=None, reports=None
    ).exclude(Exists(LogRow.objects.filter(table=OuterRef("pk"), created_at__gte=old)))
    guests = User.objects.filter(is_guest=True, is_staff=False, is_active=True, date_joined__lt=old)
    kinds = Seat, SeatRequest, ChatLine, FormerOwner, Membership, PuzzleAttempt, Outcome, RuleSet
    for traces in kinds:
        guests = guests.exclude(Exists(traces._default_manager.filter(user=OuterRef("pk"))))
    guests = guests.exclude(Exists(Seat.objects.filter(next_user=OuterRef("pk"))))
    deleted = _delete_each(tables), _delete_each(guests)
    _delete_expired_sessions(now)
    yesterday = outages.working_time_ago(timedelta(days=1), now)
    Handover.objects.filter(created_at__lt=yesterday - ADMINS_HANDOVER_LASTS).delete()
    UseCount.objects.filter(period_ends__lt=yesterday).delete()
    Notice.objects.filter(due_at=None, created_at__lt=old).delete()
    Club.objects.filter(memberships=None).delete()
    for user in User.objects.filter(is_being_deleted=True):
        lifecycle.delete(user, quickly=False)
    logger.info(
        "Tidied away %s tables that never started and %s guests who never played.", *deleted
    )
    return deleted


def _delete_expired_sessions(now: datetime) -> None:
    """Never that of a guest, who would lose their games with it."""
    lasts = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    unused_since = outages.working_time_ago(lasts, now)
    for session in Session.objects.filter(expire_date__lt=unused_since + lasts):
        user_id = SessionStore(None, []).decode(session.session_data).get(SESSION_KEY, 0)
        if not User.objects.filter(pk=user_id, is_guest=True).exists():
            session.delete()
    Outage.objects.filter(ended__lt=unused_since - KEPT_FOR).delete()


def _delete_each(unwanted: QuerySet[Model]) -> int:
    """Delete one at a time, so that moves never wait long. Each is checked again once locked."""
    deleted = 0
    for pk in list(unwanted.values_list("pk", flat=True)):
        with transaction.atomic():
            list(unwanted.model._default_manager.select_for_update().filter(pk=pk))
            deleted += bool(unwanted.filter(pk=pk).delete()[0])
    return deleted
