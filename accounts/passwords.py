"""Checks passwords, within the limits on guessing them."""

from collections.abc import Sequence
from typing import Final

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import limits
from accounts.form_errors import refusal_as_form_error
from accounts.models import User, spellings
from game.common.errors import RefusedError
from game.common.views import address_of

# A family may share one email. Each account that has it costs one more check of the password.
MOST_ACCOUNTS_TRIED: Final = 8


def accounts_called(typed: str) -> list[User]:
    """The account with that username, in any case, and then those with that email."""
    accounts = User.objects.filter(is_guest=False, is_being_deleted=False).order_by("pk")
    named = accounts.filter(username=typed) or accounts.filter(username__iexact=typed.lower())
    found = dict.fromkeys([*named, *accounts.filter(email__iexact=typed)[:MOST_ACCOUNTS_TRIED]])
    return list(found)[:MOST_ACCOUNTS_TRIED]


def accounts_opened_by(request: HttpRequest, typed: str, password: str) -> list[User]:
    """Those of `accounts_called(typed)` that have this password. Raises ValidationError."""
    return _try_password(request, accounts_called(typed), password, typed.lower())


def check_own_password(request: HttpRequest, user: User, password: str) -> None:
    if not _try_password(request, [user], password, user.username):
        raise ValidationError(_("That is not your password."))


def _try_password(
    request: HttpRequest, accounts: Sequence[User], password: str, name: str
) -> list[User]:
    """A try is counted before it is checked, so that many at once can't slip past the limit."""
    address, opened, refusals = address_of(request), [], []
    with refusal_as_form_error():
        limits.PASSWORD_CHECKS.spend(address)
        limits.WRONG_PASSWORDS_FROM_ADDRESS.spend(address)
        if not accounts:
            # The same count and the same work, so that neither shows which accounts exist.
            _count_try(address, name)
            list(map(make_password, spellings(password)))
        for account in accounts:
            try:
                _count_try(address, account.username)
            except RefusedError as refusal:
                refusals.append(refusal)
            else:
                opened += [account] if account.check_password(password) else []
        if refusals and not opened:
            raise refusals[0]
    # Only the account that was opened is refunded, or sharing its email would buy free guesses.
    for account in opened[:1]:
        limits.WRONG_PASSWORDS.refund(f"{address} {account.username}")
        limits.WRONG_PASSWORDS_FOR_ACCOUNT.refund(account.username)
        limits.WRONG_PASSWORDS_FROM_ADDRESS.refund(address)
    return opened


def _count_try(address: str, username: str) -> None:
    limits.WRONG_PASSWORDS.spend(f"{address} {username}")
    limits.WRONG_PASSWORDS_FOR_ACCOUNT.spend(username)
