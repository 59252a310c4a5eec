"""Scorers on the named style features: Guthrie's five, the random baseline and any detector."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from segmentanomaly.detectors.robust import pcout, stahel_donoho
from segmentanomaly.errors import InputError
from segmentanomaly.features import Counts, count
from segmentanomaly.features.base import Floats
from segmentanomaly.features.groups import GROUPS
from segmentanomaly.scorers.base import Settings
from segmentanomaly.scorers.distances import mean_to_others, paired
from segmentanomaly.text.segments import Segments

_BY_DISTANCE = ("txtcompdist", "meancomp", "clustdist")


def scaled(values: Floats, counts: Counts, settings: Settings) -> Floats:
    """`values` on the scale that puts the segments' own between 0 and 1. A constant feature is 0."""
    if not settings.scale:
        return values
    lowest = counts.values.min(axis=0)
    span = np.ptp(counts.values, axis=0)
    return (values - lowest) / np.where(span > 1e-9, span, np.inf)


def _rows(counts: Counts, settings: Settings) -> Floats:
    if not counts.features:
        raise InputError("Only txtcompdist can use the rank lists alone. Add another feature group.")
    return scaled(counts.values, counts, settings)


def txtcompdist(counts: Counts, settings: Settings) -> Floats:
    lists = counts.list_distances()
    own = scaled(counts.values, counts, settings)
    rest = scaled(counts.complements(), counts, settings)
    return paired(np.hstack([own, lists]), np.hstack([rest, 0 * lists]), settings.distance)


def meancomp(counts: Counts, settings: Settings) -> Floats:
    rows = _rows(counts, settings)
    return paired(rows, (rows.sum(axis=0) - rows) / (len(rows) - 1), settings.distance)


def by_detector(name: str) -> Callable[[Counts, Settings], Floats]:
    def score(counts: Counts, settings: Settings) -> Floats:
        from segmentanomaly.detectors.registry import scores_by

        return scores_by(name, _rows(counts, settings), metric=settings.distance, seed=settings.seed)

    return score


RULES: dict[str, Callable[[Counts, Settings], Floats]] = {
    "txtcompdist": txtcompdist,
    "meancomp": meancomp,
    "clustdist": lambda counts, settings: mean_to_others(_rows(counts, settings), settings.distance),
    "sdedist": lambda counts, settings: stahel_donoho(_rows(counts, settings), settings.seed),
    "pcout": lambda counts, settings: pcout(_rows(counts, settings)).scores,
    "random": lambda counts, settings: np.random.default_rng(settings.seed).random(len(counts)),
}


@dataclass(frozen=True)
class FeatureScorer:
    name: str
    settings: Settings

    @property
    def groups(self) -> Sequence[str] | None:
        """Tone's many sparse columns help a plain distance, and mislead the robust scorers and detectors."""
        return self.settings.groups or (GROUPS if self.name in _BY_DISTANCE else None)

    def count(self, segments: Segments) -> Counts:
        return count(segments, self.groups)

    def score(self, counts: Counts) -> Floats:
        return (RULES.get(self.name) or by_detector(self.name))(counts, self.settings)


def driving_features(counts: Counts, rows: list[int]) -> list[tuple[str, ...]]:
    """For each of these segments, the three features furthest from the rest of the text."""
    own, rest = counts.values, counts.complements()
    gaps = np.abs(own - rest) / (own.std(axis=0) + 1e-9)
    return [
        tuple(
            f"{counts.names[column].replace('_', ' ')}: {own[row, column]:.3g} here, "
            f"{rest[row, column]:.3g} elsewhere"
            for column in np.argsort(-gaps[row])[:3]
            if gaps[row, column] > 0.5
        )
        for row in rows
    ]
