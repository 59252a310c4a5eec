"""A matrix as its distinct rows, in an order that does not depend on the order given."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from segmentanomaly.detectors.names import METRICS
from segmentanomaly.errors import InputError, choose
from segmentanomaly.text.streams import Indices

Floats = NDArray[np.float64]
_BLOCK = 2**20  # numbers in a temporary array
_LARGEST = 1e60  # angles take a distance to its fifth power


def blocks(count: int, width: int) -> Iterator[slice]:
    step = max(1, _BLOCK // max(width, 1))
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def dense(matrix: Any) -> Floats:
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix, float)


def _scrambled(values: Floats, columns: Any) -> Any:
    """Zero stays zero, so that a sparse row hashes as its dense twin does."""
    bits = (values + 0.0).view(np.uint64)
    bits = (bits ^ (bits >> 32)) * ((2 * np.asarray(columns, np.uint64) + 1) * np.uint64(0x9E3779B97F4A7C15))
    bits ^= bits >> 29
    return bits * np.uint64(0xBF58476D1CE4E5B9) ^ (bits >> 31)


def _hashes(rows: Any, decimals: int | None) -> NDArray[np.uint64]:
    def rounded(values: Floats) -> Floats:
        return values if decimals is None else values.round(decimals)

    if sparse.issparse(rows):
        return np.diff(
            np.cumulative_sum(_scrambled(rounded(rows.data), rows.indices), include_initial=True)[rows.indptr]
        )
    columns = np.arange(rows.shape[1])
    return np.concatenate(
        [_scrambled(rounded(rows[part]), columns).sum(axis=1) for part in blocks(*rows.shape)]
    )


def prepared(matrix: Any, metric: str) -> Any:
    """Under the cosine, rows have length 1.

    A row of zeros gets an axis of its own, at distance 1 from all.
    """
    choose("distance", metric, dict.fromkeys(METRICS))
    try:
        rows: Any = (
            sparse.csr_array(matrix, dtype=float, copy=True)
            if sparse.issparse(matrix)
            else np.asarray(matrix, float)
        )
    except (TypeError, ValueError) as error:
        raise InputError(f"Expected a table of numbers: {error}.") from error
    if rows.ndim != 2 or not min(rows.shape):
        raise InputError(f"Expected a table with rows and columns, got shape {rows.shape}.")
    values = rows.data if sparse.issparse(rows) else rows
    if not -_LARGEST < values.min(initial=0) <= values.max(initial=0) < _LARGEST:
        raise InputError(
            f"The table holds NaN, infinity or a number past {_LARGEST:g}. Fill or drop those values."
        )
    if sparse.issparse(rows):
        rows.sum_duplicates()
    if metric != "cosine":
        return rows
    lengths = np.sqrt((rows * rows).sum(axis=1))[:, None]
    parts = [rows * (1 / np.where(lengths > 0, lengths, 1)), (lengths == 0).astype(float)]
    return sparse.hstack(parts, format="csr") if sparse.issparse(rows) else np.hstack(parts)


def lengths_of(differences: Any, metric: str) -> Floats:
    """The distance that each difference of two prepared rows amounts to, along the last axis."""
    if metric == "cityblock":
        return abs(differences).sum(axis=-1)
    squares = (
        (differences * differences).sum(axis=-1)
        if sparse.issparse(differences)
        else np.einsum("...p,...p->...", differences, differences)
    )
    return squares / 2 if metric == "cosine" else np.sqrt(squares)


@dataclass(frozen=True, eq=False)
class Points:
    """Row `i` of the matrix is `rows[places[i]]`, which has `copies` equal rows, itself included."""

    rows: Any
    copies: Indices
    places: Indices
    metric: str

    @classmethod
    def of(cls, matrix: Any, metric: str = "euclidean") -> "Points":
        rows = prepared(matrix, metric)
        hashes = _hashes(rows, 12 if metric == "cosine" else None)
        _, firsts, places, copies = np.unique(
            hashes, return_index=True, return_inverse=True, return_counts=True
        )
        return cls(rows[firsts], copies, places, metric)

    def __len__(self) -> int:
        return len(self.copies)

    def from_all(self, viewpoints: Indices) -> Floats:
        """Distances of shape (viewpoints, points)."""
        name = "cityblock" if self.metric == "cityblock" else "sqeuclidean"
        if sparse.issparse(self.rows):
            from sklearn.metrics import pairwise_distances

            found = pairwise_distances(
                self.rows[viewpoints], self.rows, metric="l1" if name == "cityblock" else "l2"
            )
            found[np.arange(len(viewpoints)), viewpoints] = 0
            found = found if name == "cityblock" else found**2
        else:
            from scipy.spatial.distance import cdist

            found = cdist(self.rows[viewpoints], self.rows, name)
        if self.metric == "euclidean":
            return np.sqrt(found)
        return found / 2 if self.metric == "cosine" else found

    def gathered(self, members: Indices) -> Iterator[tuple[slice, Floats]]:
        """For blocks of groups of points, their coordinates as (groups, members, columns)."""
        if not sparse.issparse(self.rows):
            for part in blocks(len(members), members.shape[1] * max(self.rows.shape[1], members.shape[1])):
                yield part, self.rows[members[part]]
            return
        for place, group in enumerate(members):  # only the columns that the group uses
            own = self.rows[group]
            used, columns = np.unique(own.indices, return_inverse=True)
            yield (
                slice(place, place + 1),
                sparse.csr_array((own.data, columns, own.indptr), (len(group), len(used) + 1)).toarray()[
                    None
                ],
            )
