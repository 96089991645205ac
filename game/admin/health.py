"""Whether the public address, backups, mail and push are working, and what to do if not."""

from datetime import UTC, datetime, timedelta
from typing import Final, Literal, NamedTuple

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.utils import timezone

from accounts import mail
from game.common import failures, metrics
from game.common.public_address import OBSERVED
from game.models import PushSubscription, ServiceStatus
from game.services import backup_folder

BACKUP_IS_LATE_AFTER: Final = timedelta(days=2)


class Check(NamedTuple):
    verdict: Literal["Working", "Failing", "Not tried yet", "Off"]
    text: str


def checks() -> dict[str, Check]:
    last = ServiceStatus.objects.in_bulk()
    return {
        "Public address": _public_address(),
        "Backups": _backups(last.get("backup"), last.get("backup copy")),
        "Push notifications": _push(last.get("push")),
        "Mail": _mail(last.get("mail")),
    } | _trouble()


def _trouble() -> dict[str, Check]:
    """These are listed only while they fail."""
    found = {}
    if metrics.WRITING.is_failing:
        advice = "Moves are refused, and the clocks have stopped. Check that the disk has room."
        found["Saving games"] = Check("Failing", advice)
    if work := failures.failing():
        advice = "The site keeps trying, and its log has the errors."
        found["Background work"] = Check("Failing", f"{', '.join(work[:10])}. {advice}")
    return found


def _public_address() -> Check:
    url = settings.PUBLIC_URL
    if not url:
        return Check("Off", "Only this computer, or its Wi-Fi, can open the site.")
    if OBSERVED.tunnel_problem:
        return Check("Failing", f"The tunnel to {url} is down. {OBSERVED.tunnel_problem}")
    if proxy := OBSERVED.untrusted_proxy:
        problem = "All visitors seem to be your proxy, and share its limits."
        return Check("Failing", f"{problem} Start the site with --trusted-proxies {proxy}")
    if OBSERVED.last_visit is None:
        return Check("Not tried yet", f"To try it, open {url} on a phone with its Wi-Fi off.")
    caveat = " It will change at the next start." if OBSERVED.is_temporary else ""
    return Check("Working", f"Someone came by {url} {_ago(OBSERVED.last_visit)}.{caveat}")


def _backups(last: ServiceStatus | None, last_copy: ServiceStatus | None) -> Check:
    folder, files = backup_folder.folder(), backup_folder.files()
    advice = f"Check that {folder} can be written to, and that its disk has room."
    if last and last.problem:
        return Check("Failing", f"{last.problem.rstrip('.')}. {advice}")
    if last_copy and last_copy.problem:
        return Check("Failing", f"The latest was not copied. {last_copy.problem}")
    if not files and last is None:
        return Check("Not tried yet", "The first is made two minutes after the site starts.")
    # With several computers, the latest may be in another one's folder.
    made = last.tried_at if last else datetime.fromtimestamp(files[0].stat().st_mtime, UTC)
    if timezone.now() - made > BACKUP_IS_LATE_AFTER:
        return Check("Failing", f"The latest was made {_ago(made)}. Leave the site running.")
    copy = "It has been copied too." if last_copy else "Keep a copy on another disk too."
    return Check("Working", f"The latest was made {_ago(made)}, in {folder}. {copy}")


def _push(last: ServiceStatus | None) -> Check:
    browsers = PushSubscription.objects.count()
    if not browsers and not settings.PUBLIC_URL.startswith("https:"):
        return Check("Off", "Phones allow them only from a public address that starts with https.")
    if last and last.problem:
        return Check(
            "Failing",
            f"{last.problem} That was {_ago(last.tried_at)}. Check that this computer is online,"
            " and that its clock is right.",
        )
    if last is None:
        advice = "Players turn them on under Account, Notifications."
        return Check("Not tried yet", f"{advice} Browsers that have: {browsers}.")
    return Check("Working", f"The latest was sent {_ago(last.tried_at)}. Browsers: {browsers}.")


def _mail(last: ServiceStatus | None) -> Check:
    if not mail.has_server():
        return Check("Off", "It is optional. It sends password resets, and emails about turns.")
    if last and last.problem:
        return Check("Failing", f"{last.problem.rstrip('.')}. That was {_ago(last.tried_at)}.")
    if not settings.PUBLIC_URL:
        return Check("Off", "Players get email once the site is shared, since it has links in it.")
    if last is None:
        return Check("Not tried yet", "Send a test to see whether it works.")
    return Check("Working", f"The latest was sent {_ago(last.tried_at)}.")


def _ago(when: datetime) -> str:
    return "just now" if timezone.now() - when < timedelta(minutes=1) else str(naturaltime(when))
