"""Strings as arrays of letters and as hashes, so that tables are searched without a Python loop."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.text.keys import Keys
from segmentanomaly.text.streams import Indices

_WIDTH = 20  # letters of a word that its hash sees
_BY_PLACE = np.cumprod(np.full(_WIDTH, 0x2C9277B5, np.uint32), dtype=np.uint32)


@dataclass(frozen=True, eq=False)
class Spellings:
    """One entry for each string. `letters` are lower-case code points, padded with zeros."""

    lowered: list[str]
    letters: Keys
    capitals: NDArray[np.uint8]  # 0 none at the start, 1 at the start, 2 throughout

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Spellings":
        lowered = list(map(str.lower, strings))
        letters = np.array(lowered, f"U{_WIDTH}").view(np.uint32).reshape(-1, _WIDTH)
        opening = np.array(strings, "U2").view(np.uint32).reshape(-1, 2) != letters[:, :2]
        return cls(lowered, letters, opening[:, 0].astype(np.uint8) + opening.all(axis=1))

    @cached_property
    def lengths(self) -> Indices:
        return np.count_nonzero(self.letters, axis=1)

    @cached_property
    def hashes(self) -> Keys:
        return self.letters @ _BY_PLACE

    @cached_property
    def is_number(self) -> NDArray[np.bool_]:
        return (self.letters[:, 0] >= ord("0")) & (self.letters[:, 0] <= ord("9"))

    def prefixes(self, size: int) -> Keys:
        return self.letters[:, :size] @ _BY_PLACE[:size]

    def suffixes(self, size: int) -> Keys:
        places = np.maximum(self.lengths[:, None] - np.arange(1, size + 1), 0)
        return np.take_along_axis(self.letters, places, axis=1) @ _BY_PLACE[:size]

    def among(self, words: frozenset[str]) -> NDArray[np.bool_]:
        return np.fromiter(map(words.__contains__, self.lowered), bool, len(self.lowered))
