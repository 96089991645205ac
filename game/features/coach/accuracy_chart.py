"""The figures for the chart of a player's accuracy, from their first round to their latest."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Final, NamedTuple

MOST_DOTS: Final = 40
SMOOTHED_OVER: Final = 5  # dots
WIDTH, HEIGHT, MARGIN = 326, 130, 8  # as in the template's viewBox


class AccuracyChart(NamedTuple):
    dots: list[tuple[int, int]]
    line: str  # the average of each dot and those just before it
    grid: list[tuple[int, int]]  # an accuracy, and how far down it is
    rounds_per_dot: int


def of(accuracies: Sequence[int]) -> AccuracyChart | None:
    """They are oldest first. With many rounds, a dot is the average of several."""
    if len(accuracies) < 2:
        return None
    size = math.ceil(len(accuracies) / MOST_DOTS)
    ends = range(len(accuracies), 0, -size)[::-1]
    values = [fmean(accuracies[max(0, end - size) : end]) for end in ends]
    smooth = [fmean(values[: n + 1][-SMOOTHED_OVER:]) for n in range(len(values))]
    low = min(60, int(min(values)) // 20 * 20)

    def down(accuracy: float) -> int:
        return round(MARGIN + (100 - accuracy) / (100 - low) * (HEIGHT - 2 * MARGIN))

    across = [round(MARGIN + (WIDTH - 2 * MARGIN) * n / (len(ends) - 1)) for n in range(len(ends))]
    return AccuracyChart(
        dots=list(zip(across, map(down, values), strict=True)),
        line=" ".join(f"{x},{down(y)}" for x, y in zip(across, smooth, strict=True)),
        grid=[(level, down(level)) for level in range(low, 101, 20)],
        rounds_per_dot=size,
    )
