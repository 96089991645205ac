import argparse
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Final

import numpy as np

from game.computer.expert import features, suit_features
from game.computer.expert.network import UNITS, weights_file
from scripts.training.opponents import KEEPER, TIPS
from scripts.training.rounds import play_rounds

BATCH: Final = 50_000
LAST_RATE: Final = 0.0003

parser = argparse.ArgumentParser(
    prog="scripts.training", description="Train a network of Expert's."
)
parser.add_argument("corners", choices=["color", "suit"], help="the rule that the network is for")
parser.add_argument("--rounds", type=int, default=4_000_000)
parser.add_argument("--rate", type=float, default=0.01, help="the learning rate at the start")
parser.add_argument("--resume", type=Path, help="weights to start from, in place of random ones")
parser.add_argument("--threads", type=int, default=2)
parser.add_argument("--out", type=Path, help="default: the file that the site reads")
options = parser.parse_args()

in_suit = options.corners == "suit"
if options.resume:
    stored = np.frombuffer(zlib.decompress(options.resume.read_bytes()), "<f2")
    weights = stored.reshape(-1, UNITS).astype(np.float32)
else:
    layout = suit_features if in_suit else features
    weights = (
        np.random.default_rng(0).normal(0, 0.03, (layout.INPUTS + 1, UNITS)).astype(np.float32)
    )
    # Most windows never occur, and rows that stay at zero take no room in the file.
    weights[: layout.WINDOWS] = 0
    weights[-1] *= 8
per_batch = BATCH * options.threads
batches, began = max(1, options.rounds // per_batch), time.monotonic()

# The threads share the weights with no lock. Their rare collisions do no harm.
with ThreadPoolExecutor(options.threads) as threads:
    for batch in range(batches):
        rate = options.rate * (LAST_RATE / options.rate) ** ((batch / batches) ** 1.5)
        seeds = range(batch * options.threads, (batch + 1) * options.threads)
        play = partial(play_rounds, weights, BATCH, rate, in_suit)
        wins, rounds = np.sum(list(threads.map(play, seeds)), 0)
        rates = wins / rounds
        print(
            f"{(batch + 1) * per_batch:>10,} rounds, {time.monotonic() - began:4.0f} s:"
            f" {rates[TIPS]:.1%} v Tips, {rates[KEEPER]:.1%} v Keeper",
            flush=True,
        )
        out = options.out or weights_file(options.corners)
        out.write_bytes(zlib.compress(weights.astype("<f2").tobytes(), 9))
