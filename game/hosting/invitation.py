"""The link that the host sends to the family, and until it works, the steps that it waits for."""

import sys
from collections.abc import Collection, Hashable, Iterable

import segno
from django.conf import settings

from accounts.models import User
from game.admin.staff_feed import NO_PAGE
from game.common import news
from game.common.errors import require
from game.common.public_address import OBSERVED
from game.hosting.access import is_host
from game.server import reach
from game.server.tunnels.services import Step
from game.services.feeds import Feed, Reader
from game.web.invites import invite_from


class InvitationFeed(Feed[str]):
    templates = ("hosting/invitation.html",)

    def __init__(self, name: str, user_ids: Collection[int]) -> None:
        super().__init__(name, user_ids)
        self._hosts = {user.pk for user in User.objects.filter(pk__in=user_ids) if is_host(user)}
        site = reach.running()
        status = site.sharing.status if site else None
        self.shared = {
            "tunnel": status if status and status.step != Step.DONE else None,
            "Step": {step.name: step for step in Step},
            "is_tailscale": not OBSERVED.is_temporary,
            "is_linux": sys.platform == "linux",
            "is_untried": OBSERVED.is_a_tunnels and OBSERVED.last_visit is None,
        }

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        require(reader.user_id in self._hosts, NO_PAGE)
        link = invite_from(reader.origin, "")
        return {
            "link": link,
            "qr_code": segno.make_qr(link.url).svg_inline(border=2, omitsize=True),
            "can_move": OBSERVED.is_a_tunnels and reader.origin != settings.PUBLIC_URL,
        }

    def topics(self, reader: Reader) -> Iterable[str]:
        return [news.SHARING]
