"""The key in the set-up link, which the host reads where the site was started.

Nothing else shows that a visitor is the host: a tunnel's visitors all come from this computer.
"""

import secrets

from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.models import User
from game.models import HostingSettings


def site_has_an_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists()


def first_page() -> str:
    """The path of set-up while the site has no admin, and otherwise of the home page."""
    if site_has_an_admin():
        withdraw()
        return "/"
    HostingSettings.objects.get_or_create(pk=1)
    # Processes that start together get the same one.
    HostingSettings.objects.filter(setup_key="").update(setup_key=secrets.token_hex(16))
    return reverse("setup", args=[HostingSettings.current().setup_key])


def is_valid(key: str) -> bool:
    stored = HostingSettings.current().setup_key
    return bool(stored) and constant_time_compare(stored, key.lower()) and not site_has_an_admin()


def withdraw() -> bool:
    """Returns False if there was none, as for the second of two set-ups at once."""
    return bool(HostingSettings.objects.exclude(setup_key="").update(setup_key=""))
