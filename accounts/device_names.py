"""Turns a User-Agent header into a name that a person knows their device by."""

import re
from typing import Final

import ua_parser
from django.utils.translation import gettext as _

# The parser tells apart a browser's editions, as in "Chrome Mobile iOS".
_EDITION: Final = re.compile(r"\b(Mobile|iOS|UI/WKWebView|WebView)\b|^Headless")
_SYSTEMS: Final = {"Mac OS X": "Mac", "Chrome OS": "Chromebook", "Ubuntu": "Linux"}


def device_name(user_agent: str) -> str:
    """Such as "Safari on iPhone"."""
    browser, system = ua_parser.parse_user_agent(user_agent), ua_parser.parse_os(user_agent)
    program = " ".join(_EDITION.sub("", browser.family).split()) if browser else ""
    machine = _SYSTEMS.get(system.family, system.family) if system else ""
    if machine == "iOS":
        machine = "iPad" if "iPad" in user_agent else "iPhone"
    elif (program, machine) == ("Safari", "Mac"):
        machine = _("Mac or iPad")  # An iPad's Safari says that it is a Mac's.
    if program and machine:
        return _("%(browser)s on %(device)s") % {"browser": program, "device": machine}
    return program or machine or _("A browser")
