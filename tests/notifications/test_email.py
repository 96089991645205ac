"""Emails about slow games. `tests/server/test_email.py` sends one through a real mail server."""

import re

import pytest
from django.test import Client

from game.models import EmailSubscription, ServiceStatus
from tests.support.family import Family, Member
from tests.support.services import free_port

pytestmark = pytest.mark.usefixtures("service")


@pytest.fixture(autouse=True)
def _site_sends_mail(settings):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "http://testserver"


def link_in(message):
    return re.findall(r"http://testserver(/notifications/\S+)", message.body)[0]


def opt_in(member, mailoutbox):
    member.client.post("/notifications", {"address": " Rosa@example.org "})
    Client().post(link_in(mailoutbox.pop()))


def test_nothing_is_sent_until_the_address_is_confirmed_by_a_press(mailoutbox):
    family = Family()
    family.members[0].client.post("/notifications", {"address": "rosa@example.org"})
    link = link_in(mailoutbox.pop())
    assert "Yes, email me" in Client().get(link).text
    family.wait(hours=1)
    assert mailoutbox == []
    Client().post(link)
    family.wait(hours=18)
    (message,) = mailoutbox
    assert message.to == ["rosa@example.org"]
    assert message.subject == "Your time is running out · Kings Corner"
    assert f"http://testserver/t/{family.table.code}\n" in message.body


def test_a_link_for_one_address_does_not_confirm_the_next(mailoutbox):
    rosa = Member("Rosa")
    for address in ("rosa@example.org", "stranger@example.org"):
        rosa.client.post("/notifications", {"address": address})
    assert Client().post(link_in(mailoutbox[0])).status_code == 404
    assert not EmailSubscription.objects.get().confirmed


def test_a_stranger_cannot_be_flooded_with_confirmations(mailoutbox):
    asked = [
        Member("A").client.post("/notifications", {"address": "a@example.org"}) for _ in "1234"
    ]
    assert (len(mailoutbox), asked[-1].status_code) == (3, 429)


def test_a_busy_day_is_five_emails_and_the_last_news_is_not_lost(mailoutbox):
    family = Family(days=7, rules={"scoring": "penalty", "target": 500})
    opt_in(family.members[0], mailoutbox)
    for _ in range(24):
        family.play_until(lambda state: state.turn == 0)
        family.wait(hours=1, seconds=-10)
        family.play_turn()
    assert len(mailoutbox) == 5
    family.play_until(lambda state: state.turn == 0)
    family.wait(hours=5)
    assert len(mailoutbox) == 6


def test_news_that_waited_comes_in_one_email(mailoutbox):
    family = Family()
    opt_in(family.members[0], mailoutbox)
    family.wait(minutes=1)
    for _ in range(2):
        family.open_another_table()
    family.wait(hours=5)
    assert [message.body.count("/t/") for message in mailoutbox] == [1, 2]


def test_someone_who_looks_after_a_push_gets_no_email(service, mailoutbox):
    family = Family(service=service)
    opt_in(family.members[0], mailoutbox)
    family.wait(minutes=5)
    family.look(0)
    family.wait(hours=12)
    assert (family.phones[0].titles, mailoutbox) == (["Your turn"], [])


def test_a_live_game_sends_no_email(mailoutbox):
    family = Family(days=None)
    opt_in(family.members[0], mailoutbox)
    family.send(1, "nudge", seat=0)
    family.wait(hours=1)
    assert mailoutbox == []


def test_one_click_unsubscribes_with_no_cookie_and_a_fetch_does_not(mailoutbox):
    family = Family()
    opt_in(family.members[0], mailoutbox)
    family.wait(minutes=1)
    message, program = mailoutbox.pop(), Client(enforce_csrf_checks=True)
    assert message.extra_headers["List-Unsubscribe"] == f"<http://testserver{link_in(message)}>"
    program.get(link_in(message))
    assert EmailSubscription.objects.exists()
    for _ in range(2):
        stopped = program.post(link_in(message), {"List-Unsubscribe": "One-Click"})
        assert "The emails have stopped" in stopped.text
    family.wait(days=3)
    assert (mailoutbox, EmailSubscription.objects.count()) == ([], 0)


def test_an_email_that_fails_is_sent_once_the_server_is_back(mailoutbox, settings):
    family = Family()
    opt_in(family.members[0], mailoutbox)
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    family.wait(minutes=1)
    assert "ConnectionRefusedError" in ServiceStatus.objects.get(name="mail").problem
    settings.EMAIL_BACKEND = working
    family.wait(minutes=5)
    assert (len(mailoutbox), ServiceStatus.objects.get(name="mail").problem) == (1, "")


def test_a_site_that_sends_no_mail_does_not_offer_it(settings, mailoutbox):
    settings.SENDS_EMAIL = False
    page = Member("Rosa").client.post("/notifications", {"address": "rosa@example.org"})
    assert ("By email" in page.text, mailoutbox) == (False, [])


def test_an_address_that_no_mail_could_have_is_refused_with_the_reason(mailoutbox):
    page = Member("Rosa").client.post("/notifications", {"address": f"a@{'ü' * 62}.com"})
    assert ("Enter a valid email address." in page.text, mailoutbox) == (True, [])
