"""What never changes about a table."""

from msgspec import Struct


class TableIdentity(Struct, frozen=True):
    id: int
    code: str
    secret: str  # that its shuffles come from
