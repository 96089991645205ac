"""Sends mail, and finds out whether it works without showing who has an account."""

import logging
import smtplib
from collections.abc import Callable
from typing import Any, Final
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.dispatch import Signal
from django.template.loader import render_to_string

from accounts.limits import SharedRate
from accounts.smtp import Server, explain
from game.common.messages import msg

logger = logging.getLogger(__name__)

# Sent after each attempt, with the `problem`, which is empty if there was none.
mail_tried: Final = Signal()

# Gives the server that the host has saved in the browser, if any. `game/registry.py` sets it.
saved_server: Callable[[], Server | None] = lambda: None  # noqa: E731

_FAILURES: Final = SharedRate(msg("Too many refused emails."), most=1, minutes=15)


class ResetForm(PasswordResetForm):
    def send_mail(  # type: ignore[override]
        self, subject: str, body: str, context: dict[str, Any], _: None, to: str, **html: Any
    ) -> None:
        """As Django's, except that a failure is remembered instead of only being logged."""
        texts = (render_to_string(template, context).strip() for template in (subject, body))
        if not send(EmailMessage(next(texts), next(texts), sender(), [to])):
            _FAILURES.add("")


def is_set_up() -> bool:
    """Without a public URL, an email's links would have to trust a request's Host header."""
    return bool(settings.PUBLIC_URL) and has_server()


def has_server() -> bool:
    return bool(settings.SENDS_EMAIL or saved_server())


def send(message: EmailMessage) -> bool:
    return not problem_sending(message)


def problem_sending(message: EmailMessage) -> str:
    """Sends it, and returns what went wrong, if anything."""
    try:
        _connection().send_messages([message])
    except (OSError, ValueError) as error:
        return _log(error)
    mail_tried.send(EmailMessage, problem="")
    return ""


def sender() -> str:
    saved = _server_to_use()
    own = f"kings-corner@{urlsplit(settings.PUBLIC_URL).hostname or 'localhost'}"
    return settings.EMAIL_FROM or (saved and saved.from_address) or own


def _server_to_use() -> Server | None:
    """KINGS_CORNER_EMAIL_URL wins over the one that was saved."""
    return None if settings.SENDS_EMAIL else saved_server()


def _connection() -> BaseEmailBackend:
    saved = _server_to_use()
    return saved.connection() if saved else get_connection()


def has_failed_lately() -> bool:
    """Everyone is told of a refused message for a while, not only the owner of its address."""
    return _FAILURES.is_spent("")


def would_be_accepted(address: str) -> bool:
    """Goes through sending, up to the message itself, whether or not an account has the address."""
    try:
        with _connection() as backend:
            if isinstance(backend, smtp.EmailBackend) and (server := backend.connection):
                server.ehlo_or_helo_if_needed()
                _check(*server.mail(sanitize_address(sender(), "utf-8")))
                _check(*server.rcpt(sanitize_address(address, "utf-8")))
    except (OSError, ValueError) as error:
        _log(error)
        return False
    return True


def _check(code: int, reply: bytes) -> None:
    if code >= 400:
        raise smtplib.SMTPResponseException(code, reply)


def _log(error: Exception) -> str:
    problem, saved = explain(error), _server_to_use()
    # A server may quote what it was sent.
    if password := saved.password if saved else settings.EMAIL_HOST_PASSWORD:
        problem = problem.replace(password, "…")
    logger.warning("Mail is failing: %s", problem)
    mail_tried.send(EmailMessage, problem=problem)
    return problem
