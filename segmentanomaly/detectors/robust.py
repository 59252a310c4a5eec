"""Outlyingness from medians: Stahel-Donoho's, and PCOut. Neither needs scikit-learn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_DIRECTIONS = 1_000  # of each kind
_CELLS = 2**22  # projections held at once


def _median(rows: Floats) -> Floats:
    """Along the last axis. NumPy's vectorised sort is faster than its selection."""
    ordered = np.sort(rows)
    size = rows.shape[-1]
    return (ordered[..., (size - 1) // 2] + ordered[..., size // 2]) / 2


def standardise(values: Floats) -> Floats:
    """(x − median)/MAD for each column, by the mean deviation where MAD is 0. Constant columns go."""
    columns = np.ascontiguousarray(values.T)
    centred = columns - _median(columns)[:, None]
    sizes = np.abs(centred)
    rounding = 1e-12 * np.abs(columns).max(axis=1, initial=0)
    spread = 1.4826 * _median(sizes)
    spread = np.where(spread > rounding, spread, 1.2533 * sizes.mean(axis=1))
    varies = spread > rounding / len(values)
    return (centred[varies] / spread[varies, None]).T


def _usable(values: Floats) -> Floats:
    """Standardised, without the columns that are over 80% one value, as long as others remain."""
    rows = standardise(values)
    varied = (rows == 0).mean(axis=0) <= 0.8
    return rows[:, varied] if varied.any() else rows


def stahel_donoho(values: Floats, seed: int = 0) -> Floats:
    """The largest robust z-score along the axes, the rows and the differences of rows."""
    rows = _usable(values)
    random = np.random.default_rng(seed)
    n, p = rows.shape
    if not p:
        return np.zeros(n)
    ordered = rows[np.lexsort(rows.T)]  # so that the order of the rows plays no part
    pairs = random.choice(n * (n - 1) // 2, min(_DIRECTIONS, n * (n - 1) // 2), replace=False)
    later = ((1 + np.sqrt(1 + 8 * pairs)) // 2).astype(np.intp)
    differences = ordered[later] - ordered[pairs - later * (later - 1) // 2]
    directions = np.vstack([np.eye(p), ordered[random.permutation(n)[:_DIRECTIONS]], differences])
    scores = np.zeros(n)
    for block in np.array_split(directions, 1 + n * len(directions) // _CELLS):
        scores = np.maximum(scores, np.abs(standardise((block @ rows.T).T)).max(axis=1, initial=0))
    return scores


@dataclass(frozen=True)
class PCOutWeights:
    """R's `wfinal`, `wloc`, `wscat`, `x.dist1` and `x.dist2`."""

    final: Floats
    location: Floats
    scatter: Floats
    location_distances: Floats
    scatter_distances: Floats

    @property
    def scores(self) -> Floats:
        """1 − `wfinal`, which saturates, plus a trace of the scatter distance to order its ties."""
        return 1 - self.final + 1e-9 * self.scatter_distances / (1 + self.scatter_distances)


def pcout(values: Floats) -> PCOutWeights:
    """Filzmoser, Maronna and Werner (2008), with the defaults of R's `mvoutlier::pcout`."""
    from scipy.special import chdtri

    scaled = _usable(values)
    if not scaled.shape[1]:
        ones = np.ones(len(values))
        return PCOutWeights(ones, ones, ones, 0 * ones, 0 * ones)
    _, singular, axes = np.linalg.svd(scaled - scaled.mean(axis=0), full_matrices=False)
    kept = 1 + int(np.argmax(np.cumsum(singular**2) > 0.99 * (singular**2).sum()))
    components = standardise(scaled @ axes[:kept].T)
    quartile, median, extreme = np.sqrt(chdtri(components.shape[1], [0.75, 0.5, 0.01]))

    def distances(rows: Floats) -> Floats:
        norms = np.linalg.norm(rows, axis=1)
        return norms * median / (np.median(norms) or norms.mean())

    kurtosis = np.abs((components**4).mean(axis=0) - 3)
    first = distances(components * kurtosis if kurtosis.any() else components)
    second = distances(components)
    spread = 1.4826 * np.median(np.abs(first - np.median(first)))
    location = _biweight(first, np.quantile(first, 1 / 3), np.median(first) + 2.5 * spread)
    scatter = _biweight(second, quartile, extreme)
    return PCOutWeights((location + 0.25) * (scatter + 0.25) / 1.25**2, location, scatter, first, second)


def _biweight(distances: Floats, inner: float, outer: float) -> Floats:
    return (1 - np.clip((distances - inner) / max(outer - inner, 1e-12), 0, 1) ** 2) ** 2
