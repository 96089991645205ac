import re
from email import message_from_bytes, policy
from types import SimpleNamespace

from aiosmtpd.controller import Controller

from tests.support.services import free_port
from tests.support.site import Site
from tests.support.visitor import Visitor


async def test_a_password_is_reset_by_a_link_that_comes_by_email_and_works_once(tmp_path):
    inbox = []

    async def receive(server, session, envelope):
        inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    mail = Controller(SimpleNamespace(handle_DATA=receive), "127.0.0.1", free_port())
    mail.start()
    variables = {
        "KINGS_CORNER_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
        "KINGS_CORNER_PUBLIC_URL": "http://cards.example.org",
    }
    try:
        async with Site(tmp_path, **variables) as site:
            rosa, forgetful = await Visitor(site).register("Rosa"), Visitor(site)
            await rosa.post("/account", data={"name": "Rosa", "email": "rosa@example.org"})
            for email in ("nobody@example.org", " Rosa@Example.org "):
                assert (await forgetful.post("/account/forgot", data={"email": email})).is_redirect
            (message,) = inbox
            assert message["From"] == "kings-corner@cards.example.org"
            link = re.search(r"http://cards.example.org(\S+)", message.get_content())[1]

            form = (await forgetful.get(link)).headers["location"]
            await forgetful.post(
                form, data=dict.fromkeys(("new_password1", "new_password2"), "new one 9!")
            )
            right = {"username": rosa.username, "password": "new one 9!"}
            assert (await forgetful.post("/sign-in", data=right)).is_redirect
            assert "has expired" in (await Visitor(site).get(link)).text
    finally:
        mail.stop()
