"""Keeps secrets and cards out of the log, even when an exception's text would repeat them."""

import logging
import re
from http import HTTPStatus
from typing import Final

_PRIVATE: Final = (
    # PostgreSQL quotes the row or the statement that failed.
    (r"(?m)^(DETAIL|CONTEXT|LINE \d+):.*$", r"\1: …"),
    (r"(://[^:/\s]*):(?![0-9]+/)\S+@", r"\1:…@"),
    # A table's code and these keys are all that it takes to get in.
    (
        r"(/t|/ws/tables|/replay|/account/device|/notifications/(?:confirm|stop)|/installed|/setup|/account/reset/[^/\s]+)/[^/\s'\"]+",
        r"\1/…",
    ),
    (r"\b[0-9a-f]{64}\b", "…"),
    (r"(?<=['\"])([A2-9TJQK][SHDC]|X[12])(=\w\w)?(?=['\"])", "…"),
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern, stand_in in _PRIVATE:
            text = re.sub(pattern, stand_in, text)
        return text


class NotAnOutage(logging.Filter):
    """Drops the record of each 503. `game.metrics` logs the outage that causes them, once."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE
