"""The one way to create a table, and the limit and the policy that apply to rematches too."""

from collections.abc import Sequence

from accounts.models import User
from game.common import limits
from game.common.errors import RefusedError
from game.common.messages import msg
from game.models import SiteSettings, Table
from game.store import new_tables
from game.table.entries import SeatKind, Settings


def create_table(
    user_id: int,
    address: str | None,
    kinds: Sequence[SeatKind],
    settings: Settings,
    name: str = "",
    **columns: object,
) -> Table:
    """The user is the host, in the first seat. `address` is None when no client asked for it."""
    check_may_create(user_id, address)
    return new_tables.insert_table(user_id, kinds, settings, name, **columns)


def check_may_create(user_id: int | None, address: str | None = None) -> None:
    """Raises RefusedError. Given an address, it also counts one more table against it."""
    registered = User.objects.filter(pk=user_id or 0, is_guest=False)
    if SiteSettings.current().registered_only and not registered.exists():
        message = msg("On this site, only people with an account can start a game.")
        raise RefusedError("forbidden", message)
    if address is not None:
        limits.TABLES.spend(address)


def check_may_rematch(user_id: int | None, address: str, exists_already: bool) -> None:
    """Anyone may ask for the code of a rematch that exists, even if they could not have made it."""
    if exists_already:
        limits.TABLES.spend(address)
    else:
        check_may_create(user_id, address)
