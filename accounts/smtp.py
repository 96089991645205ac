"""Connects to a mail server, and says in plain words why that failed."""

import smtplib
import socket
import ssl
from base64 import b64encode
from dataclasses import dataclass, field
from typing import Any, Final

from django.core.mail.backends import smtp

from game.common.addresses import is_loopback

TLS_PORT: Final = 465  # where a server expects TLS from the first byte
_SIGNED_IN: Final = 235
# The first that fits is given.
_CAUSES: Final[tuple[tuple[type[Exception], str], ...]] = (
    (
        smtplib.SMTPAuthenticationError,
        "The server refused the name or password. Gmail, iCloud and Yahoo need an app password.",
    ),
    (smtplib.SMTPSenderRefused, "The server won’t send from that address."),
    (smtplib.SMTPRecipientsRefused, "The server won’t send to that address."),
    (smtplib.SMTPNotSupportedError, "The server has no secure sign-in on that port."),
    (smtplib.SMTPResponseException, "The server refused the email."),
    (ssl.SSLCertVerificationError, "The server’s certificate is not valid for that name."),
    (socket.gaierror, "No server has that name, or this computer is offline."),
    (OSError, "No mail server answered on that port."),
    (Exception, "The email could not be made."),
)


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    username: str
    password: str = field(repr=False)
    sender: str

    @property
    def from_address(self) -> str:
        """Most servers send only from the address that signs in. Empty if none is known."""
        return self.sender or (self.username if "@" in self.username else "")

    def connection(self) -> "Backend":
        """Always encrypted, unless the server is on this computer and does not offer that."""
        kind = _LocalBackend if is_loopback(self.host) and self.port != TLS_PORT else Backend
        login = {"username": self.username, "password": self.password}
        tls = {"use_ssl": self.port == TLS_PORT, "use_tls": self.port != TLS_PORT}
        options: dict[str, Any] = {"host": self.host, "port": self.port, **login, **tls}
        return kind(**options)


def explain(error: Exception) -> str:
    cause = next(cause for kind, cause in _CAUSES if isinstance(error, kind))
    # Not its `repr`, which for an encoding error holds the whole text, and that may be a password.
    return f"{cause} ({type(error).__name__}: {error})"


class Backend(smtp.EmailBackend):
    """Takes a password in any alphabet. Python's own sign-in takes only ASCII."""

    def open(self) -> bool | None:
        username, password = self.username, self.password
        if not username or not password or f"{username}{password}".isascii():
            return super().open()
        self.password = ""  # so that it connects without signing in
        try:
            is_new = super().open()
        finally:
            self.password = password
        if is_new and self.connection:
            _sign_in(self.connection, username, password)
        return is_new


class _TlsIfOffered(smtplib.SMTP):
    def starttls(self, *args: Any, **kwargs: Any) -> Any:
        self.ehlo_or_helo_if_needed()
        return self.has_extn("starttls") and super().starttls(*args, **kwargs)


class _LocalBackend(Backend):
    connection_class = _TlsIfOffered


def _sign_in(server: smtplib.SMTP, username: str, password: str) -> None:
    """By the PLAIN mechanism, which RFC 4616 defines in UTF-8."""
    server.ehlo_or_helo_if_needed()
    secret = b64encode(f"\0{username}\0{password}".encode()).decode()
    code, reply = server.docmd("AUTH", f"PLAIN {secret}")
    if code != _SIGNED_IN:
        server.close()
        raise smtplib.SMTPAuthenticationError(code, reply)
