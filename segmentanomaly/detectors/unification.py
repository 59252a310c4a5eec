"""Scores on one scale from 0 to 1 (Kriegel et al. 2011). They are comparable, but are not probabilities."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from segmentanomaly.detectors.points import Floats
from segmentanomaly.errors import choose

_INLIER = {"lof": 1, "subspace_lof": 1, "inflo": 1, "ldof": 0.5}
_FROM_LOWEST = ("abod", "fastabod", "outres", "odin")


def _gamma(scores: Floats, mean: float, spread: float) -> Floats:
    shape = (mean / spread) ** 2
    at_mean = special.gammainc(shape, shape)
    return (special.gammainc(shape, scores * shape / mean) - at_mean) / (1 - at_mean)


_SCALINGS = {
    "gaussian": lambda scores, mean, spread: special.erf((scores - mean) / (spread * np.sqrt(2))),
    "gamma": _gamma,
    "minmax": lambda scores, mean, spread: (scores - scores.min()) / np.ptp(scores),
}


def unify(scores: ArrayLike, detector: str = "knn", scaling: str = "gaussian") -> Floats:
    """`scores` are as the named detector gives them: higher is more unusual."""
    scale = choose("scaling", scaling, _SCALINGS)
    values = np.asarray(scores, float)
    values = np.maximum(values - (values.min() if detector in _FROM_LOWEST else _INLIER.get(detector, 0)), 0)
    if not np.ptp(values):
        return np.zeros(len(values))
    values = values / values.max()
    return np.maximum(scale(values, values.mean(), values.std()), 0)


def top(scores: ArrayLike, count: int) -> NDArray[np.bool_]:
    """The `count` highest, and any that tie with the last of them."""
    values = np.asarray(scores, float)
    if count < 1:
        return np.zeros(len(values), bool)
    last = np.sort(values)[-min(count, len(values))]
    return values >= last - 1e-12 * abs(last)
