"""Combinatorial fusion (Hsu, Chung and Kristal 2006). Confidences have shape (members, texts, classes)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np
from scipy.stats import rankdata

from segmentanomaly.detectors.points import Floats
from segmentanomaly.text.streams import Indices

WAYS, WEIGHTS = ("score", "rank"), ("plain", "performance", "diversity")


@dataclass(frozen=True)
class Combination:
    members: tuple[int, ...]
    way: str
    weights: str


def every_combination(members: int) -> Iterator[Combination]:
    subsets = [subset for size in range(2, members + 1) for subset in combinations(range(members), size)]
    return (Combination(*parts) for parts in product(subsets, WAYS, WEIGHTS))


def scaled(confidences: Floats) -> Floats:
    lowest = confidences.min(axis=1, keepdims=True)
    span = np.ptp(confidences, axis=1, keepdims=True)
    return (confidences - lowest) / np.where(span > 0, span, 1)


def curves(confidences: Floats) -> Floats:
    """The rank-score characteristics: scaled scores in descending order."""
    return np.sort(scaled(confidences), axis=1)[:, ::-1]


def diversity(confidences: Floats) -> Floats:
    """Cognitive diversity, of shape (members, members, classes)."""
    own = curves(confidences)
    return np.array([np.sqrt(((own - curve) ** 2).mean(axis=1)) for curve in own])


def precision(scores: Floats, codes: Indices) -> Floats:
    """For each class, among as many top texts as the class truly has. `scores` has shape (texts, classes)."""
    tops = (
        np.argsort(-scores[:, code], kind="stable")[:size]
        for code, size in enumerate(np.bincount(codes, minlength=scores.shape[1]))
    )
    return np.array([(codes[top] == code).sum() / max(len(top), 1) for code, top in enumerate(tops)])


@dataclass(frozen=True, eq=False)
class Standard:
    """The members' sorted confidences and their precision, out of fold on the training rows."""

    ascending: Floats
    performance: Floats

    @classmethod
    def of(cls, confidences: Floats, codes: Indices) -> "Standard":
        return cls(np.sort(confidences, axis=1), np.array([precision(own, codes) for own in confidences]))

    @cached_property
    def _strength(self) -> Floats:
        return diversity(self.ascending).sum(axis=1) / (len(self.ascending) - 1)

    def mean(self, values: Floats, chosen: Combination) -> Floats:
        table = {
            "plain": np.ones_like(self.performance),
            "performance": self.performance,
            "diversity": self._strength,
        }
        weights = table[chosen.weights][list(chosen.members), None] + 1e-12
        return (weights * values[list(chosen.members)]).sum(axis=0) / weights.sum(axis=0)

    def places(self, confidences: Floats) -> Floats:
        """Each confidence's place among the stored ones, so that no label depends on its batch."""
        found = np.empty(confidences.shape)
        for member, code in np.ndindex(self.performance.shape):
            stored, own = self.ascending[member, :, code], confidences[member, :, code]
            found[member, :, code] = (
                np.searchsorted(stored, own) + np.searchsorted(stored, own, "right") - 1
            ) / 2
        return found

    def fused(self, confidences: Floats, places: Floats, chosen: Combination) -> Floats:
        """A mean rank goes back to a confidence through the members' mean curve."""
        if chosen.way == "score":
            fused = self.mean(confidences, chosen)
        else:
            curve = self.mean(self.ascending, chosen)
            fused = np.take_along_axis(
                curve, self.mean(places, chosen).round().astype(np.intp).clip(0, len(curve) - 1), axis=0
            )
        return (fused + 1e-12) / (fused + 1e-12).sum(axis=1, keepdims=True)


def ranks(confidences: Floats) -> Floats:
    """1 for the highest, with ties at their mean."""
    return rankdata(-confidences, axis=1)
