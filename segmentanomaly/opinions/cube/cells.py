"""A cell is a histogram, which gives every figure and, unlike a minimum or a median, can be subtracted."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Figures:
    """Those of an empty cell are None, not 0. Of tied modes, the lowest is given."""

    count: int
    sum: float
    min: float | None
    max: float | None
    mean: float | None
    median: float | None
    mode: float | None
    distribution: dict[float, int]

    @classmethod
    def of(cls, histogram: Mapping[float, int]) -> "Figures":
        counts = {value: histogram[value] for value in sorted(histogram) if histogram[value]}
        if not counts:
            return cls(0, 0, None, None, None, None, None, {})
        count = sum(counts.values())
        total = sum(value * times for value, times in counts.items())
        reached = list(zip(counts, accumulate(counts.values()), strict=True))
        middle = [
            next(value for value, so_far in reached if so_far > place)
            for place in ((count - 1) // 2, count // 2)
        ]
        return cls(
            count,
            total,
            min(counts),
            max(counts),
            total / count,
            sum(middle) / 2,
            max(counts, key=counts.__getitem__),
            counts,
        )


@dataclass(frozen=True)
class Cell:
    """`before` has every fact, and `after` leaves out the excluded ones."""

    name: str
    before: Figures
    after: Figures
