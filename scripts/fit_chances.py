"""Fits seeds/chances.json to rounds between computers, and plots how well it does on others."""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import Any, Final, TypeAlias

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from game.arena.contest import play_match
from game.engine.rules import MAX_PLAYERS, PRESETS, Rules
from game.review.chances import COEFFICIENTS, contenders, signs
from game.review.turns import turn_starts

Array: TypeAlias = NDArray[np.float64]
Turn: TypeAlias = tuple[list[list[float]], list[float]]

ROUNDS: Final = 3000
PLOT: Final = Path(__file__).parents[1] / "docs/pictures/calibration.png"
PLAYERS: Final = (
    "easy",
    "easy",
    "tips",
    "tips",
    "smart",
    "smart",
    "holds-kings",
    "keeper",
    "judgment",
)
OPTIONS: Final[tuple[Any, ...]] = (*[{}] * 6, *PRESETS.values(), {"scoring": "corners"})
BINS: Final = 10


def turns_of(seed: str) -> list[Turn]:
    """For each turn, every player's signs and their share of the win."""
    luck = Random(seed)
    names = luck.choices(PLAYERS, k=luck.choice([2, 2, 2, 3, 3, 4, 4, 5, 6]))
    state = play_match(names, Rules(**luck.choice(OPTIONS)), seed)
    steps, winners = [step.match for step in state.steps], state.winners or ()
    shares = [(seat in winners) / len(winners) for seat in range(len(names))]
    return [
        ([signs(steps[n], seat) for seat in contenders(steps[n])], shares)
        for n in turn_starts(steps)
    ]


def gather(purpose: str) -> tuple[Array, Array, Array]:
    """Signs, shares and whether the seat is taken, by turn and seat."""
    with ProcessPoolExecutor() as pool:
        rounds = pool.map(turns_of, [f"{purpose} {n}" for n in range(ROUNDS)], chunksize=20)
        turns = [turn for each in rounds for turn in each]
    inputs = np.zeros((len(turns), MAX_PLAYERS, len(turns[0][0][0])))
    shares, taken = np.zeros((2, len(turns), MAX_PLAYERS))
    for row, (seats, won) in enumerate(turns):
        inputs[row, : len(won)], shares[row, : len(won)], taken[row, : len(won)] = seats, won, 1
    return inputs, shares, taken


def predict(coefficients: Array, inputs: Array, taken: Array) -> Array:
    odds = np.exp(inputs @ coefficients) * taken
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fit(inputs: Array, shares: Array, taken: Array) -> Array:
    """By Newton's method, with a light pull toward zero."""
    coefficients = np.zeros(inputs.shape[2])
    for _ in range(25):
        chances = predict(coefficients, inputs, taken)
        centered = inputs - np.einsum("ts,tsf->tf", chances, inputs)[:, None]
        slope = np.einsum("ts,tsf->f", chances - shares, inputs) + coefficients
        curve = np.einsum("ts,tsf,tsg->fg", chances, centered, centered, optimize=True)
        coefficients -= 0.7 * np.linalg.solve(curve + np.eye(len(coefficients)), slope)
    return coefficients


def plot(said: Array, won: Array) -> None:
    bins = np.minimum((said * BINS).astype(int), BINS - 1)
    x, y, sizes = np.array(
        [(said[bins == b].mean(), won[bins == b].mean(), (bins == b).sum()) for b in range(BINS)]
    ).T
    gaps = abs(x - y)
    mean = np.average(gaps, weights=sizes)
    print(f"{len(said):,} chances. Mean gap {mean:.1%}, worst {gaps.max():.1%}.")
    figure = Figure(figsize=(4, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 100], [0, 100], color="#9aa5a0")
    axes.plot(100 * x, 100 * y, "o", color="#14573f")
    axes.set(xlabel="Chance that the review gave, %", ylabel="How often that player won, %")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PLOT, dpi=100)


if __name__ == "__main__":
    fitted = fit(*gather("fit")).round(4)
    COEFFICIENTS.write_text(json.dumps(fitted.tolist()) + "\n")
    inputs, shares, taken = gather("check")
    plot(predict(fitted, inputs, taken)[taken > 0], shares[taken > 0])
