"""Looking tables up by their codes, which must not be found by guessing."""

from typing import Final

from django.dispatch import Signal

from game.common import codes, limits
from game.models import Seat, Table
from game.table.table_identity import TableIdentity

# Sent with `table_id` and `user_id` before a table that has a daily deal's cards is shown.
# A receiver raises RefusedError to keep it hidden.
showing_daily_cards: Final = Signal()


def check_may_see(table: TableIdentity, user_id: int | None) -> None:
    if table.is_daily:
        showing_daily_cards.send(Table, table_id=table.id, user_id=user_id)


def find(typed: str, user_id: int | None, address: str) -> Table | None:
    code = codes.read_code(typed)
    if code is None:
        return None
    if limits.WRONG_CODES.is_spent(address):
        check_is_seated(code, user_id, address)
    found = Table.objects.filter(code=code).first()
    if found is None:
        limits.WRONG_CODES.spend(address)
    return found


def check_is_seated(code: str, user_id: int | None, address: str) -> None:
    """Once an address is past the wrong-code limit, admit only users who have a seat here."""
    if user_id is None or not Seat.objects.filter(table__code=code, user=user_id).exists():
        limits.WRONG_CODES.spend(address)
