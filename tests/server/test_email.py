"""Password resets, through a real SMTP server that requires TLS and a login."""

import re
from contextlib import asynccontextmanager
from urllib.parse import unquote

import pytest

from config.environment import read_email_url
from tests.support.browser import PASSWORD
from tests.support.mail_server import mail_server
from tests.support.site import Site
from tests.support.visitor import Visitor, seated
from tests.support.waiting import until


@asynccontextmanager
async def site_with_mail(folder, refuses=None, scheme="smtp+tls", password="p%40ss"):
    with mail_server(folder, unquote(password), refuses, scheme) as mail:
        variables = {
            "KINGS_CORNER_EMAIL_URL": f"{scheme}://cards:{password}@127.0.0.1:{mail.port}",
            "KINGS_CORNER_PUBLIC_URL": "http://cards.example.org",
            "SSL_CERT_FILE": mail.authority,
        }
        async with Site(folder, **variables) as site:
            rosa = await Visitor(site).register("Rosa")
            details = {"name": "Rosa", "email": "rosa@example.org", "password": PASSWORD}
            await rosa.post("/account", data=details)
            yield site, rosa, mail.inbox


async def test_a_password_is_reset_by_a_link_that_comes_by_email_and_works_once(tmp_path):
    async with site_with_mail(tmp_path) as (site, rosa, inbox):
        forgetful = Visitor(site)
        for email in ("nobody@example.org", " Rosa@Example.org "):
            assert (await forgetful.post("/account/forgot", data={"email": email})).is_redirect
        (message,) = inbox
        assert message["From"] == "kings-corner@cards.example.org"
        link = re.search(r"http://cards.example.org(\S+)", message.get_content())[1]

        form = (await forgetful.get(link)).headers["location"]
        new = dict.fromkeys(("new_password1", "new_password2"), "new one 9!")
        await forgetful.post(form, data=new)
        assert (await forgetful.sign_in(rosa.username, password="new one 9!")).is_redirect
        assert "has expired" in (await Visitor(site).get(link)).text


@pytest.mark.parametrize("refuses", ["certificate", "login", "recipient", "message"])
async def test_failing_mail_is_admitted_alike_for_known_and_unknown_addresses(tmp_path, refuses):
    async with site_with_mail(tmp_path, refuses) as (site, _, inbox):
        emails = ["rosa@example.org", "nobody@example.org"]
        # Only a real message can be refused as a message.
        for email in emails if refuses == "message" else reversed(emails):
            page = await Visitor(site).post("/account/forgot", data={"email": email})
            assert (page.status_code, "mail is failing" in page.text) == (200, True)
        log = site.take_log()
        assert (inbox, "Mail is failing" in log, "p@ss" in log) == ([], True, False)


async def test_a_confirmed_address_is_told_of_a_nudge_in_a_slow_game(tmp_path):
    async with site_with_mail(tmp_path) as (site, rosa, inbox):
        await rosa.post("/notifications", data={"address": "rosa@example.org"})
        link = re.search(r"http://cards.example.org(\S+)", inbox.pop().get_content())[1]
        await Visitor(site).post(link)
        _, friend = await seated([rosa, await Visitor.guest(site, "Zoë <b>")], days=1)
        await friend.do("nudge", seat=0)
        (message,) = await until(lambda: inbox)
        assert message["Subject"] == "Zoë <b> is waiting for you · Kings Corner"
        assert f"/t/{friend.code}" in message.get_content()
        # As it was sent, since mail programs do not decode this header.
        unsubscribe = dict(message.raw_items())["List-Unsubscribe"].strip()
        assert re.fullmatch(r"<http://cards.example.org/\S+>", unsubscribe)


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
async def test_tls_from_the_first_byte_and_a_password_with_an_umlaut_and_a_hash(tmp_path):
    async with site_with_mail(tmp_path, None, "smtp+ssl", "Secret#pü") as (site, rosa, inbox):
        await rosa.post("/account/forgot", data={"email": "rosa@example.org"})
        assert (len(inbox), site.take_log()) == (1, "")


@pytest.mark.parametrize(
    ("url", "ssl_at_once"),
    [("smtps://mail:465", True), ("smtps://mail", True), ("smtps://mail:587", False)],
)
def test_smtps_starts_with_tls_on_its_own_port_only(url, ssl_at_once):
    found = read_email_url(url)
    assert (found.get("EMAIL_USE_SSL", False), found["EMAIL_USE_TLS"]) == (
        ssl_at_once,
        not ssl_at_once,
    )
