"""Detectors that look at some of the columns at a time."""

import math
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from segmentanomaly import limits
from segmentanomaly.detectors.neighbourhood import lof_of, spreads_of
from segmentanomaly.detectors.points import Floats, Points, dense
from segmentanomaly.detectors.search import nearest
from segmentanomaly.errors import InputError

OUTRES_ROWS = 5_000
OUTRES_COLUMNS = 12


def subspace_lof(points: Points, k: int, subsample: float, rounds: int, seed: int | None) -> Floats:
    """The mean LOF over random subsets of columns, with neighbours from a subsample: a share, or a count."""
    if subsample <= 0 or rounds < 1:
        raise InputError("The subsample and the number of rounds must be above 0.")
    random = np.random.default_rng(seed)
    count, width = points.rows.shape
    size = min(count, max(k + 1, round(subsample * count) if subsample < 1 else int(subsample)))
    total = np.zeros(count)
    for _ in range(rounds):
        columns = random.choice(width, random.integers(max(width // 2, 1), max(width, 2)), replace=False)
        view = Points.of(points.rows[:, np.sort(columns)], points.metric)
        chosen = np.unique(view.places[random.choice(count, size, replace=False)])
        scores = np.ones(len(view))
        others = np.setdiff1d(np.arange(len(view)), chosen)
        if neighbours := min(k, len(chosen) - 1):
            inner = nearest(view.rows[chosen], view.metric, neighbours)
            spreads = spreads_of(inner, inner.reach)
            scores[chosen] = lof_of(inner, inner.reach, spreads)
            if len(others):
                scores[others] = lof_of(
                    nearest(view.rows[chosen], view.metric, neighbours, new=view.rows[others]),
                    inner.reach,
                    spreads,
                )
        total += scores[view.places]
    return np.where(points.copies > k, 1, total / rounds)


def _radius(dimensions: int, rows: int) -> float:
    def bandwidth(s: int) -> float:
        return (8 * 2**s * (s + 4) * math.gamma(s / 2 + 1) / rows) ** (1 / (s + 4))

    return 0.5 * bandwidth(dimensions) / bandwidth(2)


def _uneven(values: Floats, inside: Any) -> Any:
    """Kolmogorov and Smirnov's test of uniformity, on the values inside each neighbourhood."""
    order = np.argsort(values)
    values = values[order].astype(np.float32)
    inside = inside[:, order]
    seen = inside.cumsum(axis=1, dtype=np.float32)
    sizes = seen[:, -1:]
    lowest = values[inside.argmax(axis=1), None]
    highest = values[::-1][inside[:, ::-1].argmax(axis=1), None]
    ahead = seen / sizes - (values - lowest) / np.maximum(highest - lowest, 1e-12)
    distance = (np.maximum(ahead, 1 / sizes - ahead) * inside).max(axis=1)
    return (sizes[:, 0] >= 3) & (distance > 1.63 / np.sqrt(sizes[:, 0]))


def outres(matrix: Any, metric: str) -> Floats:
    """Müller, Schiffer and Seidl's (2011) product over subspaces. Low is outlying."""
    count, width = matrix.shape
    limits.check(count, OUTRES_ROWS, "rows for outres")
    limits.check(width, OUTRES_COLUMNS, "columns for outres")
    rows = dense(matrix)
    rows = (rows - rows.min(axis=0)) / np.where(np.ptp(rows, axis=0) > 0, np.ptp(rows, axis=0), 1)
    scores = np.ones(count)

    def grow(columns: list[int], active: Any) -> None:
        for column in range(columns[-1] + 1 if columns else 0, width):
            space = rows[:, [*columns, column]]
            ratios = cdist(space, space, "cityblock" if metric == "cityblock" else "euclidean") / _radius(
                space.shape[1], count
            )
            inside = ratios[active] <= 1
            relevant = _uneven(rows[:, column], inside)
            if relevant.any():
                densities = np.maximum(1 - ratios * ratios, 0).sum(axis=1) / count
                inside = inside[relevant]
                own = active[relevant]
                mean = inside @ densities / inside.sum(axis=1)
                spread = np.sqrt(np.maximum(inside @ densities**2 / inside.sum(axis=1) - mean**2, 1e-24))
                deviation = (mean - densities[own]) / (2 * spread)
                scores[own] *= np.where(deviation >= 1, densities[own] / np.maximum(deviation, 1), 1)
                grow([*columns, column], own)

    grow([], np.arange(count))
    return np.maximum(scores, 1e-300)
