"""Each segment counted once. The features of any set of segments follow from sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segmentanomaly.errors import InputError, choose
from segmentanomaly.features.base import Categories, Feature, Floats
from segmentanomaly.features.groups import COUNTERS, DEFAULT_GROUPS, ENGLISH_ONLY, GROUPS
from segmentanomaly.features.rank_lists import RankList, rank_lists
from segmentanomaly.features.surface import word_sums
from segmentanomaly.text.languages import ENGLISH
from segmentanomaly.text.segments import Segments
from segmentanomaly.text.streams import Indices


@dataclass(frozen=True, eq=False)
class Counts:
    """`sums` has a row for each of `sum_names` and a column for each segment."""

    sum_names: list[str]
    sums: Floats
    features: list[Feature]
    lists: dict[str, RankList]

    def __len__(self) -> int:
        return self.sums.shape[1]

    def __getitem__(self, rows: Indices) -> "Counts":
        lists = {name: items[np.asarray(rows)] for name, items in self.lists.items()}
        return Counts(self.sum_names, self.sums[:, rows], self.features, lists)

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @cached_property
    def values(self) -> Floats:
        """Of shape (segments, features). An undefined value is the median of the others, or 0."""
        values = self._evaluate(self.sums)
        for column in np.flatnonzero(~np.isfinite(values).all(axis=0)):
            defined = np.isfinite(values[:, column])
            values[~defined, column] = np.median(values[defined, column]) if defined.any() else 0
        return values

    def complements(self) -> Floats:
        """For each segment, the features of all the others taken as one text."""
        pooled = self._evaluate(self.sums.sum(axis=1, keepdims=True) - self.sums)
        means = (self.values.sum(axis=0) - self.values) / max(len(self) - 1, 1)
        return np.where(np.isfinite(pooled) & [feature.pooled for feature in self.features], pooled, means)

    def list_distances(self) -> Floats:
        """Of shape (segments, lists). A segment without words gets the median."""
        distances = (
            np.array([items.distance_to_rest() for items in self.lists.values()])
            .reshape(len(self.lists), len(self))
            .T
        )
        empty = self.sums[self.sum_names.index("words")] == 0
        if empty.any() and not empty.all():
            distances[empty] = np.median(distances[~empty], axis=0)
        return distances

    def _evaluate(self, sums: Floats) -> Floats:
        named = dict(zip(self.sum_names, sums, strict=True))
        with np.errstate(divide="ignore", invalid="ignore"):
            return (
                np.array([feature.value(named) for feature in self.features])
                .reshape(len(self.features), len(self))
                .T
            )


def count(
    segments: Segments, groups: Sequence[str] | None = None, categories: Categories | None = None
) -> Counts:
    """Count the chosen `groups`, as far as they apply to the language. `categories` turn on "tone"."""
    language = segments.prose.language
    chosen = [groups] if isinstance(groups, str) else list(dict.fromkeys(groups or DEFAULT_GROUPS))
    for group in chosen:
        choose("feature group", group, dict.fromkeys(GROUPS))
    chosen = [group for group in chosen if language is ENGLISH or group not in ENGLISH_ONLY]
    parts = [COUNTERS[group](segments) for group in chosen if group in COUNTERS]
    if "tone" in chosen or categories:
        from segmentanomaly.features.tone import tone

        parts.append(tone(segments, categories))
    lists = rank_lists(segments) if "rank_lists" in chosen else {}
    if not parts and not lists:
        raise InputError(
            f"Those feature groups do not apply to text in {language.name}. Choose surface or readability."
        )
    sums = word_sums(segments) | {name: column for part in parts for name, column in part.sums.items()}
    return Counts(
        list(sums), np.array(list(sums.values())), [f for part in parts for f in part.features], lists
    )
