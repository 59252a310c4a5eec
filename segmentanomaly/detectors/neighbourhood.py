"""Every score that one neighbour search gives. Each has one value for each distinct row."""

from collections.abc import Callable, Iterator
from functools import cached_property
from numbers import Integral

import numpy as np

from segmentanomaly.detectors.angles import FLOOR, angle_variance
from segmentanomaly.detectors.points import Floats, Points, lengths_of
from segmentanomaly.detectors.search import Lists, nearest
from segmentanomaly.detectors.ties import TIE
from segmentanomaly.errors import InputError
from segmentanomaly.text.streams import Indices

DEFAULT_K = 20
FEWEST_K = {"ldof": 2, "fastabod": 3, "combined": 3}
_MOST_PAIRED = 64  # tied neighbours whose pairs are taken


def settled_k(k: int | None, rows: int, detector: str = "knn") -> int:
    """The default suits the number of rows. An impossible choice is an error."""
    fewest = FEWEST_K.get(detector, 1)
    if k is None:
        return min(DEFAULT_K, max(fewest, 2, (rows - 1) // 3), max(rows - 1, 1))
    if not isinstance(k, Integral) or not fewest <= k < rows:
        raise InputError(
            f"k = {k} is impossible for {detector} with {rows} rows: it must be at least {fewest} and "
            f"below {rows}."
        )
    return int(k)


class Neighbourhood:
    """Densities and angles are taken among distinct rows, since copies make them infinite.

    The rest count copies.
    """

    def __init__(self, points: Points, k: int, search: Callable[[Points, int], Lists] | None = None) -> None:
        self.points = points
        self.k = k
        self.distinct_k = min(k, len(points) - 1)
        if not self.distinct_k:
            self.lists = Lists(np.zeros(1, np.intp), np.zeros(1), np.arange(2))
        else:
            self.lists = (
                search(points, self.distinct_k)
                if search
                else nearest(points.rows, points.metric, self.distinct_k)
            )

    def _unless_crowded(self, scores: Floats, inlier: float) -> Floats:
        return np.where((self.points.copies > self.k) | (not self.distinct_k), inlier, scores)

    @cached_property
    def _shares(self) -> Floats:
        """How many of each neighbour's copies are among the k nearest rows."""
        lists = self.lists
        copies = self.points.copies
        before = np.cumulative_sum(copies[lists.members], include_initial=True)
        room = (self.k - (copies - 1) + before[lists.bounds[:-1]])[lists.owners] - before[:-1]
        return np.clip(room, 0, copies[lists.members]).astype(float)

    @cached_property
    def knn(self) -> Floats:
        return np.maximum.reduceat(self.lists.distances * (self._shares > 0), self.lists.bounds[:-1])

    @cached_property
    def knn_weight(self) -> Floats:
        return self.lists.total(self.lists.distances * self._shares)

    @cached_property
    def _within(self) -> Floats:
        return ((self.lists.distances <= (self.knn * TIE)[self.lists.owners]) & bool(self.distinct_k)).astype(
            float
        )

    @cached_property
    def occurrences(self) -> Floats:
        """In how many rows' lists each row is."""
        copies = self.points.copies
        return (
            np.bincount(self.lists.members, self._within * copies[self.lists.owners], len(copies))
            + copies
            - 1
        )

    def antihub2(self, step: float = 0.01, share: float = 0.1) -> Floats:
        copies = self.points.copies
        own = self.occurrences
        steps = round(1 / step)
        around = self.lists.total(self._within * (own * copies)[self.lists.members]) + own * (copies - 1)
        counts, sums = (values[self.points.places].astype(np.int64) for values in (own, around))
        smallest = int(np.ceil(share * len(counts)))

        def distinct(weight: int) -> int:
            return len(
                np.unique(np.partition((steps - weight) * counts + weight * sums, smallest - 1)[:smallest])
            )

        weight = max(range(steps + 1), key=distinct) / steps
        return 1 / ((1 - weight) * own + weight * around + 1)

    @cached_property
    def spreads(self) -> Floats:
        """The mean reachability distance, which is one over the local density."""
        return spreads_of(self.lists, self.lists.reach)

    @cached_property
    def lof(self) -> Floats:
        return self._unless_crowded(lof_of(self.lists, self.lists.reach, self.spreads), 1)

    def inflo(self, prune: float | None = 1) -> Floats:
        lists = self.lists
        reach = np.maximum(self.lists.reach, FLOOR)
        mutual = lists.distances <= (reach * TIE)[lists.members]
        reverse = lists.members[~mutual]
        densities = lists.total(1 / reach[lists.members]) + np.bincount(
            reverse, 1 / reach[lists.owners[~mutual]], len(reach)
        )
        scores = reach * densities / (lists.sizes + np.bincount(reverse, minlength=len(reach)))
        pruned = prune is not None and lists.total(mutual) + 1 >= prune * (lists.sizes + 1)
        return self._unless_crowded(np.where(pruned, 1, scores), 1)

    def _groups(self) -> Iterator[tuple[Indices, Floats]]:
        """Rows with lists of one size, and the coordinates of each followed by its neighbours'."""
        lists = self.lists
        sizes = np.minimum(self.lists.sizes, max(self.distinct_k, _MOST_PAIRED))
        for size in np.unique(sizes):
            rows = np.flatnonzero(sizes == size)
            members = np.column_stack([rows, lists.members[lists.bounds[rows, None] + np.arange(size)]])
            for part, coordinates in self.points.gathered(members):
                yield rows[part], coordinates

    @cached_property
    def ldof(self) -> Floats:
        inner = 2 * self.lists.mean(self.lists.distances)
        metric = self.points.metric
        for rows, coordinates in self._groups() if self.distinct_k > 1 else ():
            arms = coordinates[:, 1:] - coordinates[:, :1]
            size = arms.shape[1]
            if metric == "cityblock":
                total = 2 * sum(
                    lengths_of(arms[:, i + 1 :] - arms[:, i : i + 1], metric).sum(axis=1)
                    for i in range(size - 1)
                )
            else:
                arms -= arms.mean(axis=1, keepdims=True)
                products = arms @ arms.mT
                own = np.einsum("gii->gi", products)
                squares = np.maximum(own[:, :, None] + own[:, None] - 2 * products, 0)
                total = (squares / 2 if metric == "cosine" else np.sqrt(squares)).sum(axis=(1, 2))
            inner[rows] = total / (size * (size - 1))
        return self._unless_crowded(self.lists.mean(self.lists.distances) / np.maximum(inner, FLOOR), 0.5)

    def abof(self, degree: int = 1) -> Floats:
        """Low is outlying. Two neighbours make one angle and no variance, so then the distances decide."""
        factors = 1 / (1 + self.knn_weight)
        for rows, coordinates in self._groups() if self.distinct_k > 2 else ():
            factors[rows] = angle_variance(coordinates, degree)
        return self._unless_crowded(factors, factors.max())


def spreads_of(lists: Lists, reach: Floats) -> Floats:
    return np.maximum(lists.mean(np.maximum(reach[lists.members], lists.distances)), 1e-150)


def lof_of(lists: Lists, reach: Floats, spreads: Floats) -> Floats:
    """`reach` and `spreads` are those of the rows that the lists point to."""
    return spreads_of(lists, reach) * lists.mean(1 / spreads[lists.members])
