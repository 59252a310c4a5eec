"""Sequences of strings held as integer ids, so that work is done once for each distinct string."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Stream:
    """Items in reading order. Sentence `i` is `ids[bounds[i]:bounds[i + 1]]`, and ids index `types`."""

    types: list[str]
    ids: Indices
    bounds: Indices

    @cached_property
    def sentence_of(self) -> Indices:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def sentence(self, index: int) -> list[str]:
        return [self.types[i] for i in self.ids[self.bounds[index] : self.bounds[index + 1]]]

    def expand(self, parts: Sequence[Sequence[str]]) -> "Stream":
        """Replace each item by its parts. `parts` has one entry for each type."""
        types, part_ids = numbered(chain.from_iterable(parts))
        part_bounds = bounds_of(np.fromiter(map(len, parts), np.intp, len(parts)))
        firsts, lasts = part_bounds[:-1][self.ids], part_bounds[1:][self.ids]
        return Stream(types, part_ids[ranges(firsts, lasts)], bounds_of(lasts - firsts)[self.bounds])


def numbered(items: Iterable[str]) -> tuple[list[str], Indices]:
    """The distinct items in order of appearance, and each item's place among them."""
    places: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(places.__getitem__, items), np.intp)
    return list(places), ids


def lower_case_chunks(texts: Iterable[str]) -> Stream:
    """With one "sentence" for each text. The texts are split one at a time, to save memory."""
    lengths: list[int] = []

    def split(text: str) -> list[str]:
        parts = text.lower().split()
        lengths.append(len(parts))
        return parts

    return Stream(*numbered(chain.from_iterable(map(split, texts))), bounds_of(np.array(lengths, np.intp)))


def bounds_of(lengths: Indices) -> Indices:
    """0 and the running totals."""
    bounds = np.zeros(len(lengths) + 1, np.intp)
    np.cumsum(lengths, out=bounds[1:])
    return bounds


def ranges(starts: Indices, ends: Indices) -> Indices:
    """The half-open ranges, one after another."""
    bounds = bounds_of(ends - starts)
    joined = np.repeat(starts - bounds[:-1], ends - starts)
    joined += np.arange(bounds[-1])
    return joined
