"""Draws a QR code in the terminal."""

from itertools import zip_longest
from typing import Final

import segno

# Fixed colors, since a theme may change the usual ones, and cameras want dark on light.
_BLACK_ON_WHITE: Final = "\x1b[38;5;16;48;5;231m"
_RESET: Final = "\x1b[0m"
_HALF_BLOCKS: Final = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_SQUARES: Final = ("\x1b[48;5;231m  ", "\x1b[48;5;16m  ")


def draw(url: str, encoding: str) -> str:
    """Two rows to a line if the terminal has block characters. Otherwise it is twice the size."""
    rows = list(segno.make_qr(url).matrix_iter(border=3))
    if encoding.lower() == "utf-8":
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
        lines = ["".join(map(_HALF_BLOCKS.__getitem__, zip(*p, strict=True))) for p in pairs]
    else:
        lines = ["".join(_SQUARES[is_dark] for is_dark in row) for row in rows]
    return "\n".join(f"{_BLACK_ON_WHITE}{line}{_RESET}" for line in lines)
