"""Browsers of several kinds, for tests in this process."""

import re

from django.test import Client

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)
ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36"
    " (KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36"
)
MAC = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.5 Safari/605.1.15"
)


def link_in(page):
    """The path of the one-time link on a page, if it has one."""
    found = re.search(r'value="http://[^/]+(/account/device/[^"]+)"', page.text)
    return found and found[1]


def new_guest(name="Rosa"):
    client = Client(headers={"User-Agent": IPHONE})
    client.post("/api/session", {"name": name}, "application/json")
    return client


def second_device(first):
    client = Client(headers={"User-Agent": ANDROID})
    client.post(link_in(first.post("/account/device")))
    return client
