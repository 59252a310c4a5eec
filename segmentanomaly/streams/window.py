"""SODRNN (Cao et al. 2010): reverse-neighbour counts in a sliding window."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import ArrayLike

from segmentanomaly.detectors.ties import TIE
from segmentanomaly.errors import InputError


class Window:
    """The latest `size` items. Each distance is computed once, and `counts` always equal batch ODIN's."""

    def __init__(self, size: int, k: int, dimensions: int) -> None:
        if not 1 <= k < size:
            raise InputError(f"k = {k} is impossible in a window of {size}.")
        self.k = k
        self.slots = dict[Hashable, int]()
        self._free = list(range(size))
        self.vectors = np.zeros((size, dimensions))
        self._distances = np.full((size, size), np.inf)
        self.reach = np.full(size, np.inf)
        self.counts = np.zeros(size, int)
        self._lists = np.zeros((size, size), bool)

    def add(self, name: Hashable, vector: ArrayLike) -> None:
        """An item takes the place of an earlier one of its name or, if the window is full, of the oldest."""
        if name in self.slots or not self._free:
            self._expire(name if name in self.slots else next(iter(self.slots)))
        others = np.fromiter(self.slots.values(), np.intp)
        slot = self._free.pop()
        self.slots[name], self.vectors[slot] = slot, vector
        distances = np.linalg.norm(self.vectors[others] - self.vectors[slot], axis=1)
        self._distances[slot, others] = self._distances[others, slot] = distances
        self._refill(np.append(others[distances <= self.reach[others] * TIE], slot))

    def _expire(self, name: Hashable) -> None:
        slot = self.slots.pop(name)
        self._distances[slot] = self._distances[:, slot] = np.inf
        self._refill(np.append(np.flatnonzero(self._lists[:, slot]), slot))
        self._free.append(slot)

    def _refill(self, slots: np.ndarray) -> None:
        distances = self._distances[slots]
        self.reach[slots] = np.partition(distances, self.k - 1)[:, self.k - 1]
        lists = (distances <= self.reach[slots, None] * TIE) & np.isfinite(distances)
        self.counts += lists.sum(axis=0) - self._lists[slots].sum(axis=0)
        self._lists[slots] = lists

    def ranking(self) -> list[Hashable]:
        """The fewest reverse neighbours first, then the furthest. Nothing until there are k + 1 items."""
        names = list(self.slots) if len(self.slots) > self.k else []
        return sorted(names, key=lambda name: (self.counts[self.slots[name]], -self.reach[self.slots[name]]))
