"""The one neighbour search. A library finds the candidates, and their distances are then taken exactly."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from segmentanomaly.detectors.points import Floats, blocks, lengths_of
from segmentanomaly.detectors.ties import TIE
from segmentanomaly.text.streams import Indices, bounds_of, ranges

MOST_TIES = 500  # beyond k, for one row
_PROBES = 100


@dataclass(frozen=True, eq=False)
class Lists:
    """Query `i` has the neighbours `members[bounds[i]:bounds[i + 1]]`, nearest first, with all ties."""

    members: Indices
    distances: Floats
    bounds: Indices

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.bounds)

    @cached_property
    def owners(self) -> Indices:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @property
    def closest(self) -> Floats:
        """The distance of the first."""
        return self.distances[self.bounds[:-1]]

    @property
    def reach(self) -> Floats:
        """The distance of the k-th."""
        return self.distances[self.bounds[1:] - 1]

    def total(self, values: Any) -> Floats:
        return np.bincount(self.owners, values, len(self.sizes)).astype(float)

    def mean(self, values: Any) -> Floats:
        return self.total(values) / self.sizes

    @staticmethod
    def merged(parts: "Sequence[tuple[Indices, Lists]]") -> "Lists":
        """Each part has the numbers of its queries, and their lists."""
        order = np.argsort(np.concatenate([queries for queries, _ in parts]))
        bounds = bounds_of(np.concatenate([lists.sizes for _, lists in parts]))
        entries = ranges(bounds[order], bounds[order + 1])
        members, distances = (
            np.concatenate([getattr(lists, name) for _, lists in parts])[entries]
            for name in ("members", "distances")
        )
        return Lists(members, distances, bounds_of(np.diff(bounds)[order]))


def _finder(rows: Any, metric: str, wanted: int) -> Callable[[Any, int], Indices]:
    """A tree or a matrix product, whichever a short trial shows to be faster.

    Both give the same neighbours.
    """
    power = 1 if metric == "cityblock" else 2

    def by_product() -> Callable[[Any, int], Indices]:
        from sklearn.neighbors import NearestNeighbors

        # Centring keeps a large offset from swamping small differences.
        centre = 0 if sparse.issparse(rows) else rows.mean(axis=0)
        index = NearestNeighbors(algorithm="brute", p=power).fit(rows - centre)
        return lambda queries, count: index.kneighbors(queries - centre, count, return_distance=False)

    if sparse.issparse(rows):
        return by_product()
    tree = KDTree(rows, leafsize=24, balanced_tree=False)

    def by_tree(queries: Floats, count: int) -> Indices:
        # Queries that lie together use the same leaves, which then stay in the cache.
        order = KDTree(queries, balanced_tree=False).indices
        found = np.empty((len(queries), count), np.intp)
        found[order] = tree.query(queries[order], count, p=power)[1].reshape(-1, count)
        return found

    if len(rows) <= 10 * _PROBES:
        return by_tree
    started = time.thread_time()
    by_tree(rows[:_PROBES], wanted)
    product_seconds = _PROBES * len(rows) * (2e-9 + rows.shape[1] * (4e-11 if power == 2 else 5e-10))
    return by_tree if time.thread_time() - started < 2 * product_seconds else by_product()


def nearest(rows: Any, metric: str, k: int, *, own: Indices | None = None, new: Any = None) -> Lists:
    """The lists of the distinct `rows` numbered in `own` (by default all), or of `new` rows.

    No row is in its own list.
    """
    count = rows.shape[0]
    selves = np.full(new.shape[0], -1) if new is not None else np.arange(count) if own is None else own
    queries = new if new is not None else rows if own is None else rows[own]
    pending = np.arange(len(selves))
    wanted = min(k + 2, count)
    parts = []
    find = _finder(rows, metric, wanted)
    width = rows.nnz // count + 1 if sparse.issparse(rows) else rows.shape[1]
    while len(pending):
        is_last = wanted >= min(count, k + MOST_TIES)
        unsettled = []
        for large in blocks(len(pending), wanted // 4):
            asked = pending[large]
            members = find(queries[asked], wanted)
            distances = np.empty(members.shape)
            for part in blocks(len(asked), wanted * width):
                differences = rows[members[part].ravel()] - queries[np.repeat(asked[part], wanted)]
                distances[part] = lengths_of(differences, metric).reshape(-1, wanted)
            furthest = distances.max(axis=1)
            distances[members == selves[asked, None]] = np.inf
            order = np.lexsort((members, distances))
            members = np.take_along_axis(members, order, 1)
            distances = np.take_along_axis(distances, order, 1)
            reach = distances[:, k - 1 : k] * TIE
            settled = is_last | (furthest > reach[:, 0])
            kept = (distances <= reach) & settled[:, None]
            parts.append(
                (asked[settled], Lists(members[kept], distances[kept], bounds_of(kept.sum(axis=1)[settled])))
            )
            unsettled.append(asked[~settled])
        pending = np.concatenate(unsettled)
        wanted = min(3 * wanted, k + MOST_TIES, count)
    return Lists.merged(parts)
