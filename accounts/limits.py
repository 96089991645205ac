"""Limits on passwords, accounts and emails. They are counted in the database, so that neither a
second process nor a restart gives a guesser more tries."""

from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import UseCount
from game.common.limits import Limit, check_rate
from game.common.messages import Message, msg


class SharedRate(Limit):
    """At most so many uses in a period, which begins with the first of them."""

    def __init__(self, complaint: Message, most: int, minutes: int) -> None:
        super().__init__(complaint, most)
        self._period = timedelta(minutes=minutes)

    def spend(self, who: str) -> None:
        """Count one use, and raise RefusedError if it is one too many."""
        if not settings.RATE_LIMITS:
            return
        count = self.add(who)
        seconds_left = (count.period_ends - timezone.now()).total_seconds()
        check_rate(self, count.uses, seconds_left)

    @transaction.atomic
    def add(self, who: str) -> UseCount:
        now = timezone.now()
        counts = UseCount.objects.select_for_update()
        count, _ = counts.get_or_create(digest=self._digest(who), defaults={"period_ends": now})
        if count.period_ends <= now:
            count.uses, count.period_ends = 0, now + self._period
        count.uses += 1
        count.save()
        return count

    def refund(self, who: str) -> None:
        """Take back one use, which turned out not to be one that counts."""
        self._current(who).update(uses=F("uses") - 1)

    def is_spent(self, who: str) -> bool:
        return self._current(who).filter(uses__gte=self.most).exists()

    def _current(self, who: str) -> QuerySet[UseCount]:
        return UseCount.objects.filter(digest=self._digest(who), period_ends__gt=timezone.now())

    def _digest(self, who: str) -> str:
        """Keeps addresses and mistyped usernames out of the database."""
        return salted_hmac(self.label, who, algorithm="sha256").hexdigest()


# For one account from one address, so that a stranger's guesses do not lock its owner out.
WRONG_PASSWORDS: Final = SharedRate(msg("Too many wrong passwords."), most=10, minutes=15)
WRONG_PASSWORDS_FOR_ACCOUNT: Final = SharedRate(
    msg("Too many wrong passwords for this account."), 100, 15
)
WRONG_PASSWORDS_FROM_ADDRESS: Final = SharedRate(
    msg("Too many wrong passwords from this network."), 200, 15
)
# Right ones too, since checking any password takes a good part of a second.
PASSWORD_CHECKS: Final = SharedRate(
    msg("Too many sign-ins from this network."), most=400, minutes=15
)
ACCOUNTS: Final = SharedRate(msg("Too many new accounts."), most=120, minutes=30)
RESET_EMAILS: Final = SharedRate(msg("Too many reset emails."), most=10, minutes=15)
RESET_EMAILS_FROM_ADDRESS: Final = SharedRate(
    msg("Too many reset emails from this network."), 60, 15
)
CONFIRMATION_EMAILS: Final = SharedRate(msg("Too many emails to that address."), 3, 24 * 60)
CONFIRMATION_EMAILS_FROM_ADDRESS: Final = SharedRate(
    msg("Too many emails from this network."), 30, 60
)
