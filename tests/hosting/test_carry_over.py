"""A player stays the same person at a tunnel's address."""

import html
import re
from urllib.parse import urlsplit

import pytest
from django.contrib.auth import SESSION_KEY
from django.test import Client
from django.utils import timezone

from accounts import devices
from accounts.models import User
from game.common.public_address import OBSERVED

OLD, NEW = "http://192.168.1.5:8000", "https://kitchen.tail1234.ts.net"


@pytest.fixture(autouse=True)
def shared(fresh_site, settings, monkeypatch):
    settings.PUBLIC_URL, settings.LAN_ADDRESS = NEW, "192.168.1.5"
    monkeypatch.setattr(OBSERVED, "is_a_tunnels", True)
    monkeypatch.setattr(OBSERVED, "last_visit", timezone.now())


def leads_to(response):
    """By a redirect, or by the link that the script of `moving.html` follows."""
    link = re.search(r'<a href="(\S+/move/ask\?\S+)"', response.text)
    return html.unescape(link[1]) if link else response.get("Location")


class Browser:
    """It keeps separate cookies for each address."""

    def __init__(self):
        self.at = {OLD: Client(), NEW: Client()}

    def send(self, url, method="get"):
        parts = urlsplit(url)
        origin, headers = f"{parts.scheme}://{parts.netloc}", {"Host": parts.netloc}
        headers |= {"Accept": "text/html"}
        return getattr(self.at[origin], method)(
            url.removeprefix(origin), secure=origin == NEW, headers=headers, SERVER_PORT="8000"
        )

    def open(self, url, stop_at="nowhere"):
        """Returns the address at which it ends up."""
        while stop_at not in url and (onward := leads_to(self.send(url))):
            url = onward if "//" in onward[:8] else NEW + onward
        return url

    def play(self, origin):
        self.send(f"{origin}/play/computer", "post")
        return User.objects.get(pk=self.user_at(origin))

    def user_at(self, origin):
        return int(self.at[origin].session.get(SESSION_KEY, 0))


def test_a_guest_at_the_old_address_is_taken_to_the_same_page_at_the_new_one_once():
    browser = Browser()
    guest = browser.play(OLD)
    assert browser.open(f"{OLD}/history?page=1") == f"{NEW}/history?page=1"
    assert browser.user_at(NEW) == guest.pk
    assert browser.open(f"{OLD}/history") == f"{OLD}/history"
    assert browser.user_at(OLD) == guest.pk


def test_a_guest_who_went_to_the_new_address_first_gets_the_games_of_both():
    browser = Browser()
    guest, _ = browser.play(OLD), browser.play(NEW)
    browser.open(f"{OLD}/")
    assert User.objects.get() == guest
    assert guest.seats.count() == 2


def test_an_account_that_is_signed_in_at_the_new_address_is_left_alone():
    browser = Browser()
    guest, account = browser.play(OLD), User.objects.create_user("tom")
    browser.at[NEW].force_login(account)
    browser.open(f"{OLD}/")
    assert browser.user_at(NEW) == account.pk
    assert guest.seats.exists()


def test_the_last_link_is_of_no_use_in_another_browser():
    browser, other = Browser(), Browser()
    browser.play(OLD)
    stranger = other.play(NEW)
    other.send(f"{NEW}/move/ask?from={OLD}")
    other.open(browser.open(f"{OLD}/move", stop_at="/move/arrive"))
    assert other.user_at(NEW) == stranger.pk


def test_the_last_link_is_of_no_use_to_a_phone_that_has_been_signed_out():
    browser = Browser()
    guest = browser.play(OLD)
    link = browser.open(f"{OLD}/move", stop_at="/move/arrive")
    devices.sign_out(guest, guest.devices.all())
    browser.open(link)
    assert not browser.user_at(NEW)


@pytest.mark.parametrize("query", ["from=http://203.0.113.9:8000", "next=//example.org"])
def test_it_leads_to_no_other_site(query):
    assert Browser().send(f"{NEW}/move/ask?{query}").url == "/"


@pytest.mark.parametrize(("name", "value"), [("last_visit", None), ("tunnel_problem", "Down.")])
def test_nobody_is_sent_to_an_address_that_may_not_work(monkeypatch, name, value):
    browser = Browser()
    browser.play(OLD)
    monkeypatch.setattr(OBSERVED, name, value)
    assert browser.open(f"{OLD}/") == f"{OLD}/"


def test_a_browser_that_cannot_reach_the_new_address_can_go_back_to_the_old():
    browser = Browser()
    browser.play(OLD)
    assert leads_to(browser.send(f"{OLD}/")).startswith(NEW)
    assert browser.open(f"{OLD}/") == f"{OLD}/"


def test_cookies_are_secure_only_at_the_tunnels_address():
    for origin, is_secure in (OLD, False), (NEW, True):
        cookies = Browser().send(f"{origin}/play/computer", "post").cookies
        assert bool(cookies["kings_corner_session"]["secure"]) == is_secure
