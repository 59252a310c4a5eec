"""What `outliers` returns."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.detectors.points import Floats
from segmentanomaly.results import Result


@dataclass(frozen=True)
class Outlier:
    """`row` counts from 1, below the header. An `isolated` row is far from all others, whatever its rank."""

    row: int
    id: str | None
    score: float
    isolated: bool
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Accuracy:
    """All but the AUC take the top n as flagged, where n rows are true outliers."""

    method: str
    auc: float
    precision_at_n: float
    accuracy: float
    false_positive_rate: float
    false_negative_rate: float


@dataclass(frozen=True)
class Partition:
    """`columns` gives each column's missing count, min, max, mean and standard deviation."""

    name: str
    rows: int
    share: float
    labelled_outliers: int | None
    candidates: int | None
    outliers: int
    seconds: float
    columns: dict[str, dict[str, float]]


@dataclass(frozen=True, eq=False)
class Outliers(Result):
    """`scores` are in the table's order.

    `hubness` is the skewness of how often rows are others' neighbours.
    """

    kind: ClassVar[str] = "outliers"

    name: str
    method: str
    k: int
    mode: str
    top: tuple[Outlier, ...]
    isolated_rows: tuple[int, ...]
    hubness: float | None
    accuracy: tuple[Accuracy, ...]
    partitions: tuple[Partition, ...]
    notes: tuple[str, ...]
    scores: Floats = field(repr=False)
    _ids: list[str] | None = field(repr=False)
    _occurrences: Floats | None = field(repr=False)
    _labels: NDArray[np.bool_] | None = field(repr=False)

    def rows(self) -> list[dict[str, Any]]:
        reasons = {found.row: "; ".join(found.reasons) for found in self.top}
        isolated = set(self.isolated_rows)
        order = np.argsort(-self.scores, kind="stable").tolist()
        scores = self.scores.tolist()
        return [
            {
                "rank": rank,
                "row": i + 1,
                "id": self._ids and self._ids[i],
                "score": scores[i],
                "isolated": i + 1 in isolated,
                "reasons": reasons.get(i + 1, ""),
            }
            for rank, i in enumerate(order, 1)
        ]
