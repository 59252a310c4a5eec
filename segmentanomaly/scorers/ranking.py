"""Rank the caller's own segments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from segmentanomaly.errors import InputError
from segmentanomaly.features.base import Floats
from segmentanomaly.results import Result
from segmentanomaly.scorers.base import Settings
from segmentanomaly.scorers.registry import make_scorer
from segmentanomaly.text.languages import language_note
from segmentanomaly.text.segments import as_given, checked_texts
from segmentanomaly.text.streams import Indices

FEWEST_SEGMENTS = 3


@dataclass(frozen=True, eq=False)
class Ranking(Result):
    """`scores` are in the order given. `order` lists the segments' places, the most unusual first."""

    kind: ClassVar[str] = "ranking"

    method: str
    scores: Floats
    order: Indices
    notes: tuple[str, ...]
    _texts: list[str] = field(repr=False)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"rank": rank, "segment": place, "score": float(self.scores[place]), "text": self._texts[place]}
            for rank, place in enumerate(self.order.tolist(), 1)
        ]


def rank(
    segments: Iterable[str],
    method: str = "auto",
    *,
    distance: str = "cityblock",
    scale: bool = True,
    groups: Sequence[str] | None = None,
    language: str | None = None,
    model: str | None = None,
    seed: int = 0,
) -> Ranking:
    """Score each segment against the others. Their order plays no part.

    >>> rank(["The cat sat down."] * 4 + ["Notwithstanding this, expenditure doubled!"]).order[0].item()
    4
    """
    scorer = make_scorer(method, Settings(distance, scale, groups, seed))
    texts = checked_texts(segments, "segments")
    if len(texts) < FEWEST_SEGMENTS:
        raise InputError(f"Ranking needs at least {FEWEST_SEGMENTS} segments, but got {len(texts)}.")
    parsed = as_given(texts, language=language, model=model)
    scores = scorer.score(scorer.count(parsed))
    return Ranking(
        method, scores, np.argsort(-scores, kind="stable"), language_note(parsed.prose.language), texts
    )
