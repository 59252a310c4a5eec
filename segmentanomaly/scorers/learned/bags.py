"""Texts as bags of integer keys, and their counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.text.keys import Keys
from segmentanomaly.text.streams import Indices, bounds_of, ranges

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Tally:
    """One entry for each key and bag that meet: bag `owners[i]` has `counts[i]` of `keys[columns[i]]`."""

    keys: Keys  # distinct and sorted
    totals: Floats
    columns: Indices
    owners: Indices
    counts: Floats


@dataclass(frozen=True, eq=False)
class Bags:
    """Bag `i` holds `keys[bounds[i]:bounds[i + 1]]`, from `words[i]` words of text."""

    keys: Keys
    bounds: Indices
    words: Indices
    english: bool

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, rows: Indices) -> "Bags":
        rows = np.asarray(rows)
        return self.runs(rows, rows + 1)

    def grouped(self, bounds: Indices) -> "Bags":
        """Join neighbours: new bag `i` is the bags `bounds[i]:bounds[i + 1]`, which cover all."""
        return Bags(self.keys, self.bounds[bounds], np.diff(bounds_of(self.words)[bounds]), self.english)

    def runs(self, starts: Indices, ends: Indices) -> "Bags":
        """One bag for each run of bags. Runs may overlap."""
        firsts = self.bounds[starts]
        lasts = self.bounds[ends]
        words = bounds_of(self.words)
        keys = self.keys[ranges(firsts, lasts)]
        return Bags(keys, bounds_of(lasts - firsts), words[ends] - words[starts], self.english)

    def span(self, start: int, end: int) -> "Bags":
        """These bags alone, without a copy."""
        bounds = self.bounds[start : end + 1]
        return Bags(
            self.keys[bounds[0] : bounds[-1]], bounds - bounds[0], self.words[start:end], self.english
        )

    @staticmethod
    def joined(parts: "Sequence[Bags]") -> "Bags":
        bounds = bounds_of(np.concatenate([np.diff(part.bounds) for part in parts]))
        keys = np.concatenate([p.keys for p in parts])
        words = np.concatenate([p.words for p in parts])
        return Bags(keys, bounds, words, parts[0].english)

    def tally(self) -> Tally:
        pairs = self.keys.astype(np.int64)
        pairs <<= 31
        pairs |= np.repeat(np.arange(len(self)), np.diff(self.bounds))
        pairs.sort()
        entries = _run_bounds(pairs)
        pairs = pairs[entries[:-1]]
        keys = (pairs >> 31).astype(np.uint32)
        columns = _run_bounds(keys)
        pairs &= 2**31 - 1
        return Tally(
            keys=keys[columns[:-1]],
            totals=np.diff(entries[columns]).astype(np.float32),
            columns=np.repeat(np.arange(len(columns) - 1), np.diff(columns)),
            owners=pairs,
            counts=np.diff(entries).astype(np.float32),
        )


def _run_bounds(values: NDArray[np.integer]) -> Indices:
    changes = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return np.flatnonzero(changes)
