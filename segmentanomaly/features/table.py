"""The named features of each segment."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from segmentanomaly.features.base import Categories, Floats
from segmentanomaly.features.counts import count
from segmentanomaly.results import Result
from segmentanomaly.text.languages import language_note
from segmentanomaly.text.segments import Segments, as_given


@dataclass(frozen=True, eq=False)
class FeatureTable(Result):
    """`values` has a row for each segment and a column for each of `names`. `table["fog"]` is a column."""

    kind: ClassVar[str] = "features"

    names: tuple[str, ...]
    values: Floats = field(repr=False)
    words: tuple[int, ...] = field(repr=False)
    spans: tuple[tuple[int, int], ...] | None = field(repr=False)  # offsets, when cut from one text
    language: str
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, name: str) -> Floats:
        return dict(zip(self.names, self.values.T, strict=True))[name]

    def columns(self) -> list[str]:
        return [*(["start", "end"] if self.spans is not None else []), "words", *self.names]

    def rows(self) -> list[dict[str, Any]]:
        columns = self.columns()
        spans = self.spans or [()] * len(self)
        cells = zip(spans, self.words, self.values.tolist(), strict=True)
        return [dict(zip(columns, [*span, words, *row], strict=True)) for span, words, row in cells]


def feature_table(
    segments: Iterable[str] | Segments,
    *,
    groups: Sequence[str] | None = None,
    categories: Categories | None = None,
    language: str | None = None,
    model: str | None = None,
) -> FeatureTable:
    """The style features of each segment. A rank list's column is 1 − ρ against all other segments."""
    parsed = (
        segments if isinstance(segments, Segments) else as_given(segments, language=language, model=model)
    )
    counts = count(parsed, groups, categories)
    return FeatureTable(
        names=(*counts.names, *counts.lists),
        values=np.hstack([counts.values, counts.list_distances()]),
        words=tuple(parsed.word_counts.tolist()),
        spans=tuple(parsed.spans()) if parsed is segments else None,
        language=parsed.prose.language.code,
        notes=language_note(parsed.prose.language),
    )
