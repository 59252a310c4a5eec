"""Top-k, thresholds and paired tests."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from segmentanomaly.features.base import Floats

TOP = (1, 3, 5, 10, 20)


def credit(higher: ArrayLike, tied: ArrayLike, k: int) -> Floats:
    """The chance of being in the first `k` with so many scores above, and so many level, itself included."""
    return np.clip((k - np.asarray(higher)) / np.asarray(tied), 0, 1)


def wilson(share: float, count: int) -> tuple[float, float]:
    """A 95% interval for a share."""
    z = 1.959964
    middle = share + z * z / (2 * count)
    reach = z * np.sqrt(share * (1 - share) / count + (z / (2 * count)) ** 2)
    shrinkage = 1 + z * z / count
    return max(0.0, float(middle - reach) / shrinkage), min(1.0, float(middle + reach) / shrinkage)


def clustered_interval(values: ArrayLike, clusters: Sequence[str]) -> tuple[float, float]:
    """A 95% interval for a share, widened by how alike the members of a cluster are."""
    outcomes = np.asarray(values, float)
    members = np.unique(clusters, return_inverse=True)[1]
    share = outcomes.mean()
    groups = members.max() + 1
    deviations = outcomes - share
    inflation = (np.bincount(members, deviations) ** 2).sum() / max((deviations**2).sum(), 1e-12)
    inflation = max(1.0, inflation * groups / max(groups - 1, 1))
    return wilson(share, max(1, round(len(outcomes) / inflation)))


@dataclass(frozen=True)
class Threshold:
    """The highest score of a normal segment in the first half of the trials, checked on the second.

    `false_alarms` is the share of fresh documents, with nothing planted, that have a score above it.
    """

    score: float
    recall: float
    fresh_precision: float | None
    fresh_recall: float
    false_alarms: float


def threshold(planted: Floats, normal: Sequence[Floats], clean: Sequence[Floats]) -> Threshold:
    half = len(planted) // 2
    highest = float(max(scores.max() for scores in normal[:half]))
    found = int((planted[half:] > highest).sum())
    wrong = sum(int((scores > highest).sum()) for scores in normal[half:])
    return Threshold(
        score=highest,
        recall=float((planted[:half] > highest).mean()),
        fresh_precision=found / (found + wrong) if found + wrong else None,
        fresh_recall=found / (len(planted) - half),
        false_alarms=float(np.mean([scores.max() > highest for scores in clean])),
    )


def precision_by_recall(planted: Floats, normal: Floats, points: int = 50) -> list[tuple[float, float]]:
    """(recall, precision) at up to `points` thresholds, over the pooled segments."""
    found, others = np.sort(planted), np.sort(normal)
    cuts = np.unique(found[np.linspace(0, len(found) - 1, points).astype(int)])[::-1]
    right = len(found) - np.searchsorted(found, cuts)
    wrong = len(others) - np.searchsorted(others, cuts)
    return list(zip((right / len(found)).tolist(), (right / (right + wrong)).tolist(), strict=True))


def sign_test(first: Floats, second: Floats) -> tuple[int, int, float]:
    """In how many trials each ranks the planted segment higher, and the exact two-sided p-value."""
    from scipy.special import bdtr

    wins = int((first < second).sum())
    losses = int((first > second).sum())
    return wins, losses, min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
