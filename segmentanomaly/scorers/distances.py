"""Guthrie's four distances."""

import numpy as np

from segmentanomaly.features.base import Floats

DISTANCES = ("cityblock", "euclidean", "cosine", "pearson")
_MOST_FOR_ALL_PAIRS = 5_000


def _directions(rows: Floats, distance: str) -> Floats:
    if distance == "pearson":
        rows = rows - rows.mean(axis=1, keepdims=True)
    norms = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(norms > 1e-12, norms, np.inf)


def paired(first: Floats, second: Floats, distance: str) -> Floats:
    """The distance from each row of `first` to the same row of `second`."""
    if distance in ("cosine", "pearson"):
        return 1 - (_directions(first, distance) * _directions(second, distance)).sum(axis=1)
    return np.linalg.norm(first - second, 1 if distance == "cityblock" else 2, axis=1)


def mean_to_others(rows: Floats, distance: str) -> Floats:
    """Each row's mean distance to the others, without a table of all pairs.

    Only the Euclidean distance has no shortcut. Past 5,000 rows it is measured to an even sample.
    """
    n = len(rows)
    if distance in ("cosine", "pearson"):
        units = _directions(rows, distance)
        return 1 - (units * (units.sum(axis=0) - units)).sum(axis=1) / (n - 1)
    if distance == "cityblock":
        order = np.argsort(rows, axis=0)
        ordered = np.take_along_axis(rows, order, axis=0)
        through = np.cumsum(ordered, axis=0)
        sums = np.empty_like(rows)
        np.put_along_axis(
            sums, order, (2 * np.arange(1, n + 1)[:, None] - n) * ordered + through[-1] - 2 * through, 0
        )
        return sums.sum(axis=1) / (n - 1)
    from scipy.spatial.distance import cdist

    sample = rows[np.argsort(rows.sum(axis=1))[:: -(-n // _MOST_FOR_ALL_PAIRS)]]
    blocks = np.array_split(rows, 1 + n // 500)
    return np.concatenate([cdist(block, sample).mean(axis=1) for block in blocks]) * n / (n - 1)
