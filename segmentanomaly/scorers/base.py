"""The contract of a scorer: count each segment once, then score any set of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.errors import choose
from segmentanomaly.scorers.distances import DISTANCES
from segmentanomaly.text.segments import Segments


@dataclass(frozen=True)
class Settings:
    """Options of the scorers that work on named features. The learned scorers have none."""

    distance: str = "cityblock"
    scale: bool = True
    groups: Sequence[str] | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        choose("distance", self.distance, dict.fromkeys(DISTANCES))


class Scorer(Protocol):
    def count(self, segments: Segments) -> Any:
        """Reduce each segment to counts. `counts[rows]` selects segments by an array of indices."""

    def score(self, counts: Any) -> NDArray[np.float64]:
        """Score each of the counted segments against the others. Higher is more unusual."""
