import argparse
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Final

import numpy as np

from game.computer.expert.features import INPUTS, WINDOWS
from game.computer.expert.network import UNITS, WEIGHTS
from scripts.training.opponents import KEEPER, TIPS
from scripts.training.rounds import play_rounds

THREADS: Final = 2
BATCH: Final = 50_000
FIRST_RATE, LAST_RATE = 0.01, 0.0004

parser = argparse.ArgumentParser(prog="scripts.training", description="Train Expert's network.")
parser.add_argument("--rounds", type=int, default=4_000_000)
parser.add_argument("--out", type=Path, default=WEIGHTS)
options = parser.parse_args()

luck = np.random.default_rng(0)
weights = luck.normal(0, 0.03, (INPUTS + 1, UNITS)).astype(np.float32)
# Most windows never occur, and rows that stay at zero take no room in the file.
weights[:WINDOWS] = 0
weights[INPUTS] *= 8
batches, began = max(1, options.rounds // (BATCH * THREADS)), time.monotonic()

# The threads share the weights with no lock. Their rare collisions do no harm.
with ThreadPoolExecutor(THREADS) as threads:
    for batch in range(batches):
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** ((batch / batches) ** 1.5)
        seeds = range(batch * THREADS, (batch + 1) * THREADS)
        wins, rounds = np.sum(
            list(threads.map(partial(play_rounds, weights, BATCH, rate), seeds)), 0
        )
        rates = wins / rounds
        print(
            f"{(batch + 1) * BATCH * THREADS:>10,} rounds, {time.monotonic() - began:4.0f} s:"
            f" {rates[TIPS]:.1%} v Tips, {rates[KEEPER]:.1%} v Keeper",
            flush=True,
        )
options.out.write_bytes(zlib.compress(weights.astype("<f2").tobytes(), 9))
