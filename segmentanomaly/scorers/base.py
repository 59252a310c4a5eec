"""The contract of a scorer: count each segment once, then score any set of them."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.text.segments import Segments


class Scorer(Protocol):
    def count(self, segments: Segments) -> Any:
        """Reduce each segment to counts. `counts[rows]` selects segments by an array of indices."""

    def score(self, counts: Any) -> NDArray[np.float64]:
        """Score each of the counted segments against the others. Higher is more unusual."""
