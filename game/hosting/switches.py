"""The host's switches: Wi-Fi, sharing, and starting with the computer. Each change is recorded."""

from accounts.models import User
from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.hosting.access import record
from game.server import autostart, reach
from game.server.reach import Reach


def running_site() -> Reach:
    found = reach.running()
    require(found, msg("That needs the site to be started with its own command."))
    assert found
    return found


def set_wifi(host: User, is_on: bool) -> None:
    site = running_site()
    _check_is_a_choice(site.wifi_is_set_by)
    if is_on != site.is_on_wifi:
        try:
            site.set_wifi(is_on)
        except OSError as error:
            problem = msg(
                "The site can’t be opened to the Wi-Fi: {cause}.", cause=error.strerror or ""
            )
            raise RefusedError("unavailable", problem) from error
        record(host, f"Turned Wi-Fi access {_word(is_on)}.")


def set_sharing(host: User, is_on: bool) -> None:
    site = running_site()
    _check_is_a_choice(site.sharing_is_set_by)
    if is_on != site.is_shared:
        site.set_sharing(is_on)
        record(host, f"Turned sharing {_word(is_on)}.")


def set_autostart(host: User, is_on: bool) -> None:
    """Raises AutostartError."""
    if is_on != autostart.is_on():
        if is_on:
            autostart.turn_on(running_site().serve_options())
        else:
            autostart.turn_off()
        record(host, f"Turned starting with the computer {_word(is_on)}.")


def _check_is_a_choice(set_by: str) -> None:
    require(not set_by, msg("That was set by {option} when the site started.", option=set_by))


def _word(is_on: bool) -> str:
    return "on" if is_on else "off"
