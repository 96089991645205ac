"""The one way to create a table, of any kind. A rematch is the same insert, made by its command."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from accounts.models import User
from game.common import limits
from game.common.clock import Clock
from game.common.errors import require
from game.models import SiteSettings, Table
from game.services.blocking_table import BlockingTable
from game.store import new_tables
from game.table.context import NEEDS_AN_ACCOUNT
from game.table.decide.matches import deal
from game.table.entries import Kind, SeatKind, Settings


@transaction.atomic
def create_table(
    user_ids: Sequence[int],
    address: str | None,
    seats: Sequence[SeatKind],
    settings: Settings,
    kind: Kind = "own",
    name: str = "",
    clock: Clock | None = None,
    characters: Mapping[int, tuple[str, str]] | None = None,
    **columns: object,
) -> Table:
    """The users get the first seats. `address` is None if the first of them did not ask for it."""
    if address is not None:
        check_may_create(user_ids[0], address)
    table = new_tables.insert_table(user_ids, seats, settings, kind, name, characters, **columns)
    if table.policy.is_dealt_at_once:
        BlockingTable(table, clock).change(lambda context: deal(context.state, context.secret))
    return table


def check_may_create(user_id: int | None, address: str | None = None) -> None:
    """Raises RefusedError. Given an address, it also counts one more table against it."""
    registered = User.objects.filter(pk=user_id or 0, is_guest=False)
    require(not SiteSettings.current().registered_only or registered.exists(), NEEDS_AN_ACCOUNT)
    if address is not None:
        limits.TABLES.spend(address)
