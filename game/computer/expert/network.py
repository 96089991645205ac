"""The value networks: one-hot inputs, one layer of ReLU units, and a sigmoid."""

import math
import struct
import zlib
from functools import cache
from pathlib import Path
from typing import Final, Literal, TypeAlias

# One for each value of the `corners` rule, and one for two players who both hold many cards back.
Network: TypeAlias = Literal["color", "suit", "duel"]

UNITS: Final = 64
# A file is these rows of 16-bit floats, compressed: one for each input, and then the output's.
ROW: Final = struct.Struct(f"<{UNITS}e")

# A row is held as one long integer with a lane for each unit, so that one addition adds them all.
_LANES: Final = struct.Struct(f"<{UNITS}I")
_SCALE: Final = 2**16
_ZERO: Final = 2**31


def weights_file(network: Network) -> Path:
    return Path(__file__).parents[3] / "seeds" / f"expert-{network}.weights"


def value(network: Network, inputs: list[int]) -> float:
    """The chance of winning the match, which may be this one round."""
    zeros, rows, output = _weights(network)
    sums = _LANES.unpack(sum(map(rows.__getitem__, inputs), zeros).to_bytes(_LANES.size, "little"))
    total = sum([(s - _ZERO) * weight for s, weight in zip(sums, output, strict=True) if s > _ZERO])
    return 1 / (1 + math.exp(-total / _SCALE))


@cache
def _weights(network: Network) -> tuple[int, list[int], tuple[float, ...]]:
    *rows, output = ROW.iter_unpack(zlib.decompress(weights_file(network).read_bytes()))
    packed = [_pack([round(weight * _SCALE) for weight in row]) for row in rows]
    return _pack([_ZERO] * UNITS), packed, output


def _pack(lanes: list[int]) -> int:
    return sum(lane << 32 * place for place, lane in enumerate(lanes))
