"""A real SMTP server on loopback, which requires TLS and a login as "cards"."""

import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.services import free_port


class MailServer:
    def __init__(self, refuses, password):
        self.inbox, self._refuses, self._login = [], refuses, (b"cards", password.encode())

    def authenticate(self, server, session, envelope, mechanism, given):
        is_right = (given.login, given.password) == self._login and self._refuses != "login"
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return "550 Relaying denied" if self._refuses == "recipient" else "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self._refuses == "message":
            return "554 Refused"
        self.inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(folder, password, refuses=None, scheme="smtp+tls"):
    """A client trusts it if SSL_CERT_FILE is its `authority`."""
    authority, mail = trustme.CA(), MailServer(refuses, password)
    authority.cert_pem.write_to_path(folder / "authority.pem")
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost" if refuses == "certificate" else "127.0.0.1").configure_cert(
        tls
    )
    options = {"require_starttls": True, "auth_required": True, "authenticator": mail.authenticate}
    if scheme == "smtp+ssl":
        options |= {"ssl_context": tls, "auth_require_tls": False}
    else:
        options |= {"tls_context": tls}
    server = Controller(mail, "127.0.0.1", free_port(), **options)
    server.start()
    mail.port, mail.authority = server.port, str(folder / "authority.pem")
    try:
        yield mail
    finally:
        server.stop()
