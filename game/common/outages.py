"""Tells a database that is down or full from a bug. Only the first is worth trying again."""

from django.db import DataError, Error, IntegrityError, ProgrammingError


def is_outage(error: BaseException | None) -> bool:
    return isinstance(error, Error) and not isinstance(
        error, DataError | IntegrityError | ProgrammingError
    )
