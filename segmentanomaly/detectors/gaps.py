"""The ordered distance difference outlier factor, OOF (Buthong, Luangsodsai and Sinapiromsaran 2013)."""

import numpy as np

from segmentanomaly.detectors.points import Floats, Points, blocks
from segmentanomaly.detectors.search import nearest
from segmentanomaly.detectors.ties import TIE

EXACT_ROWS = 5_000
VIEWPOINTS = 128


def oof(points: Points, closest: Floats | None = None, seed: int = 0) -> Floats:
    """`closest` is each distinct row's distance to the nearest other, if a search has given it."""
    count = len(points)
    if count == 1:
        return np.zeros(1)
    closest = nearest(points.rows, points.metric, 1).closest if closest is None else closest
    caps = closest * (points.copies == 1)
    totals = np.zeros(count)
    viewpoints = (
        np.arange(count)
        if count <= EXACT_ROWS
        else np.random.default_rng(seed).choice(count, VIEWPOINTS, replace=False)
    )
    weights = np.bincount(viewpoints, points.copies[viewpoints], count)
    for part in blocks(len(viewpoints), count // 4):
        distances = points.from_all(viewpoints[part])
        order = distances.argsort(axis=1)
        ranked = np.take_along_axis(distances, order, axis=1)
        gaps = np.diff(ranked, prepend=0)
        gaps[:, :-1] *= ranked[:, 1:] > ranked[:, :-1] * TIE  # a row as far away leaves no gap
        totals += np.bincount(
            order.ravel(), (np.minimum(gaps, caps[order]) * weights[viewpoints[part], None]).ravel(), count
        )
    return totals / np.maximum(weights.sum() - (weights > 0), 1)
