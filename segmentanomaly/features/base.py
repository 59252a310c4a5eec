"""What a group of features is."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentanomaly.text.segments import Segments
from segmentanomaly.text.streams import Stream

Floats = NDArray[np.float64]
Sums = Mapping[str, Floats]
Categories = Mapping[str, Collection[str]]


@dataclass(frozen=True)
class Feature:
    """`value` works on the sums of a segment, or of any set of segments.

    A feature that is not `pooled` falls with length, so a set of segments takes its members' mean.
    """

    name: str
    value: Callable[[Sums], Floats]
    pooled: bool = True


@dataclass(frozen=True)
class Counted:
    """A group's counts for each segment, and the features that it can make from them."""

    sums: dict[str, Floats]
    features: list[Feature]


def ratio(name: str, above: str, below: str, factor: float = 1, *, pooled: bool = True) -> Feature:
    return Feature(name, lambda sums: factor * sums[above] / sums[below], pooled)


def percent(name: str, of: str = "words", *, pooled: bool = True) -> Feature:
    """The feature "percent_<name>" of the sum with this name."""
    return ratio(f"percent_{name}", name, of, 100, pooled=pooled)


def run_sums(values: ArrayLike, bounds: NDArray[np.intp]) -> Floats:
    """The sum of each run `values[bounds[i]:bounds[i + 1]]`."""
    sums, filled = np.zeros(len(bounds) - 1), np.diff(bounds) > 0
    sums[filled] = np.add.reduceat(values, bounds[:-1][filled], dtype=np.float64)
    return sums


def by_type(segments: Segments, stream: Stream, values: ArrayLike) -> Floats:
    """Each segment's sum of `values`, which has one entry for each type of the stream."""
    return run_sums(np.asarray(values)[stream.ids], stream.bounds[segments.bounds])


def distinct(owners: NDArray[np.intp], items: NDArray[np.intp], segments: int) -> Floats:
    """How many different items each segment has."""
    pairs = np.sort(owners << 32 | items)
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=segments).astype(np.float64)
