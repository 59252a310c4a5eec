"""Calibration: the statistic that each share of honest documents reaches, by group and length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import QuantileRegressor

from scripts.detector.tables import KIND_OF, grouped
from segmentanomaly.documents.calibration import LENGTHS, LEVELS
from segmentanomaly.scorers.learned.background import KINDS

# Rates are overstated by this much, since a few dozen authors show the next one's rate only roughly.
SAFETY = 1.25
SAFETY_WITH_KNOWN = 2.5  # only a dozen novelists in training have a second book


@dataclass(frozen=True)
class Honest:
    """An honest document, judged by networks and tables that never saw its author."""

    family: str
    author: str
    words: int
    kinds: np.ndarray
    statistic: float


def reached_by(
    values: np.ndarray, shares: np.ndarray, safety: float, *, tail: float, widening: float = 1
) -> np.ndarray:
    """The value that each share reaches. In the top `tail`, where values are few, by an exponential."""
    shares = np.where(shares < 1, shares / safety, 1)
    start = np.quantile(values, 1 - tail)
    scale = widening * (values[values > start] - start).mean()
    return np.quantile(values, 1 - np.maximum(shares, tail)) + scale * np.log(tail / shares).clip(0)


def _group_levels(documents: Sequence[Honest], safety: float) -> np.ndarray:
    lengths = np.log([d.words for d in documents])
    values = np.array([d.statistic for d in documents])
    # The longest excerpts of a group of short texts come from very few of them.
    shortest, longest = np.quantile(lengths, [0.02, 0.98 if lengths.max() > np.log(20_000) else 0.7])
    knots = np.linspace(shortest, longest, max(2, 1 + int((longest - shortest) / 2 + 0.5)))

    def basis(at: np.ndarray) -> np.ndarray:
        return np.column_stack([np.interp(at, knots, row) for row in np.eye(len(knots))])

    trend = QuantileRegressor(quantile=0.93, alpha=0, fit_intercept=False).fit(basis(lengths), values)
    residuals = values - trend.predict(basis(lengths))
    reached = reached_by(residuals, LEVELS, safety, tail=0.03, widening=1.15)
    return trend.predict(basis(np.log(LENGTHS)))[:, None] + reached


def fit_levels(
    documents: Sequence[Honest], *, english: bool, safety: float = SAFETY
) -> dict[str, np.ndarray]:
    """A kind without a group of its own takes those of every kind."""
    groups = grouped(documents, "family")
    tables = [
        (KINDS.index(KIND_OF.get(name, "other") if english else "other"), _group_levels(own, safety))
        for name, own in groups.items()
    ]
    missing = set(range(len(KINDS))) - {kind for kind, _ in tables}
    tables += [(kind, levels) for kind in missing for _, levels in tables]
    return {
        "kinds": np.array([kind for kind, _ in tables]),
        "logits": np.array([levels for _, levels in tables], np.float32),
    }
