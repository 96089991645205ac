"""What never changes about a table."""

from msgspec import Struct


class TableIdentity(Struct, frozen=True):
    id: int
    code: str
    secret: str  # that its shuffles come from
    is_daily: bool = False  # a daily deal, which not everyone may see
