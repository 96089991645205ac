"""Django's SMTP backend, for passwords in any alphabet. Python's own sign-in takes only ASCII."""

import smtplib
from base64 import b64encode
from typing import Final

from django.core.mail.backends import smtp

_SIGNED_IN: Final = 235


class Backend(smtp.EmailBackend):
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


def _sign_in(server: smtplib.SMTP, username: str, password: str) -> None:
    """By the PLAIN mechanism, which RFC 4616 defines in UTF-8."""
    server.ehlo_or_helo_if_needed()
    secret = b64encode(f"\0{username}\0{password}".encode()).decode()
    code, reply = server.docmd("AUTH", f"PLAIN {secret}")
    if code != _SIGNED_IN:
        server.close()
        raise smtplib.SMTPAuthenticationError(code, reply)
