"""Keys that stand for commands in the log, so that one sent twice is applied once."""

import hashlib


def command_key(user_id: int | None, command_id: str) -> str:
    """A digest of the user and the command's id, so that the log names no user."""
    return hashlib.blake2s(f"{user_id}:{command_id}".encode(), digest_size=16).hexdigest()


class AppliedKeys:
    """The keys of a table's applied commands, packed: a set would take ten times the memory."""

    __slots__ = ("_packed",)

    def __init__(self) -> None:
        self._packed = bytearray()

    def add(self, key: str) -> None:
        self._packed += bytes.fromhex(key)[:10]

    def __contains__(self, key: str) -> bool:
        return bytes.fromhex(key)[:10] in self._packed
