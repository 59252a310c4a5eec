"""Known outliers, and how well scores find them."""

from collections import Counter

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentanomaly.detectors.points import Floats
from segmentanomaly.errors import InputError
from segmentanomaly.readers.table import Table
from segmentanomaly.tables.result import Accuracy

_MARKS = {"1", "1.0", "true", "yes", "y", "x", "outlier", "anomaly", "noise"}


def outlier_labels(table: Table, column: int) -> NDArray[np.bool_]:
    """A usual mark such as 1, or failing that, the rarer of two values."""
    labels = [label.lower() for label in table.labels(column)]
    counts = Counter(labels)
    marks = set(counts) & (_MARKS if len(counts) == 2 else {"outlier", "anomaly", "noise"})
    if len(counts) == 2 and (len(marks) != 1 or "-1" in counts):
        marks = {counts.most_common()[-1][0]}
    if not marks or len(counts) < 2:
        raise InputError(
            f"The column {table.names[column]!r} must hold two values, such as 0 and 1, but it has "
            f"{len(counts):,}."
        )
    return np.array([label in marks for label in labels])


def auc(labels: ArrayLike, scores: ArrayLike) -> float:
    """A tie counts as half."""
    positive = np.asarray(labels, bool)
    found = np.asarray(scores)[positive]
    others = np.sort(np.asarray(scores)[~positive])
    return float(
        (np.searchsorted(others, found) + np.searchsorted(others, found, "right")).mean() / (2 * len(others))
    )


def accuracy_of(method: str, scores: Floats, labels: NDArray[np.bool_]) -> Accuracy:
    count = int(labels.sum())
    last = np.sort(scores)[-count]
    above = scores > last
    right = float(labels[above].sum() + labels[scores == last].mean() * (count - above.sum()))
    wrong = count - right
    return Accuracy(
        method,
        auc(labels, scores),
        right / count,
        1 - 2 * wrong / len(labels),
        wrong / (len(labels) - count),
        wrong / count,
    )
