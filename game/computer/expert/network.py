"""The value network: one-hot inputs, one layer of ReLU units, and a sigmoid."""

import math
import struct
import zlib
from functools import cache
from pathlib import Path
from typing import Final

WEIGHTS: Final = Path(__file__).parents[3] / "seeds" / "expert.weights"
UNITS: Final = 48
# The file is these rows of 16-bit floats, compressed: one for each input, and then the output's.
ROW: Final = struct.Struct(f"<{UNITS}e")

# A row is held as one long integer with a lane for each unit, so that one addition adds them all.
_LANES: Final = struct.Struct(f"<{UNITS}I")
_SCALE: Final = 2**16
_ZERO: Final = 2**31


def value(inputs: list[int]) -> float:
    """From 0 to 1. When playing for the win, it is the chance of winning the round."""
    zeros, rows, output = _weights()
    sums = _LANES.unpack(sum(map(rows.__getitem__, inputs), zeros).to_bytes(_LANES.size, "little"))
    total = sum([(s - _ZERO) * weight for s, weight in zip(sums, output, strict=True) if s > _ZERO])
    return 1 / (1 + math.exp(-total / _SCALE))


@cache
def _weights() -> tuple[int, list[int], tuple[float, ...]]:
    *rows, output = ROW.iter_unpack(zlib.decompress(WEIGHTS.read_bytes()))
    packed = [_pack([round(weight * _SCALE) for weight in row]) for row in rows]
    return _pack([_ZERO] * UNITS), packed, output


def _pack(lanes: list[int]) -> int:
    return sum(lane << 32 * place for place, lane in enumerate(lanes))
