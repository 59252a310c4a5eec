"""Rank the rows of a labelled table, and part the suspects from the rest."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from scipy import sparse

from segmentanomaly.detectors.names import DETECTORS
from segmentanomaly.detectors.points import Floats
from segmentanomaly.errors import InputError, choose
from segmentanomaly.opinions.cleaning.noise import FOLDS, chance_of_mistake, support, vectors_of
from segmentanomaly.opinions.labelled import Labelled, encoded, read_labelled
from segmentanomaly.opinions.vectors import Vectoriser
from segmentanomaly.results import Result
from segmentanomaly.text.streams import Indices

METHODS = dict.fromkeys(("label_noise", *DETECTORS))
_UNSUPPORTED, _LIKELY_WRONG = 0.9, 2 / 3  # by default, a row goes when it passes both
_PAPERS_K = 4


def detector_scores(
    vectors: sparse.csr_array, method: str, k: int | None, distance: str, seed: int
) -> Floats:
    from segmentanomaly.detectors.registry import leading_components, scores_by

    rows = leading_components(vectors, seed) if method in ("pcout", "sdedist") else vectors
    return scores_by(method, rows, k=k or min(_PAPERS_K, vectors.shape[0] - 1), metric=distance, seed=seed)


def highest(scores: Floats, share: float) -> Indices:
    return np.argsort(-scores, kind="stable")[: round(share * len(scores))]


@dataclass(frozen=True, eq=False)
class Suspects(Result):
    """`scores` has one entry for each labelled row.

    `removed` numbers rows of the table from 1, the worst first.
    """

    kind: ClassVar[str] = "suspects"

    name: str
    method: str
    removed: tuple[int, ...]
    notes: tuple[str, ...]
    scores: Floats = field(repr=False)
    _source: Labelled = field(repr=False)
    _likelier: list[str] = field(repr=False)

    def rows(self) -> list[dict[str, Any]]:
        source, removed = self._source, set(self.removed)
        return [
            {
                "row": (row := int(source.places[i]) + 1),
                "score": float(self.scores[i]),
                "removed": row in removed,
                "label": source.labels[i],
                "likelier_label": self._likelier[i],
                "text": source.texts[i],
            }
            for i in highest(self.scores, 1).tolist()
        ]

    def parted(self) -> tuple[list[str], list[tuple[Any, ...]], list[tuple[Any, ...]]]:
        """The table's header, its kept rows and its removed rows, in their order."""
        table, removed = self._source.table, set(self.removed)
        numbered = list(enumerate(table.records(), 1))
        return (
            table.names,
            [cells for row, cells in numbered if row not in removed],
            [cells for row, cells in numbered if row in removed],
        )


def clean(
    table: Any,
    method: str = "label_noise",
    *,
    remove: float | None = None,
    text: str | None = None,
    label: str | None = None,
    k: int | None = None,
    distance: str = "cityblock",
    seed: int = 0,
) -> Suspects:
    """`remove` is the share of rows to remove.

    Without it, `label_noise` removes those it is sure of, and a detector none.
    """
    choose("method", method, METHODS)
    if remove is not None and not 0 <= remove < 1:
        raise InputError(f"The share to remove must lie between 0 and 1, such as 0.05, not {remove:g}.")
    source = read_labelled(table, text, label)
    classes, codes = encoded(source.labels, len(source.texts), fewest=1)
    notes = source.notes
    if method == "label_noise":
        found = support(vectors_of(source.texts), codes, len(classes), seed, texts=source.texts)
        scores = found.scores
        likelier = np.where(found.likeliest == codes, "", classes[found.likeliest]).tolist()
        if remove is None:
            unsupported = scores > _UNSUPPORTED
            learnable = np.bincount(codes)[codes] >= 2 * FOLDS
            sure = unsupported & learnable & (chance_of_mistake(found.predicted, codes, seed) > _LIKELY_WRONG)
            gone = highest(scores * sure, sure.mean())
            if spared := int((unsupported & ~sure).sum()):
                notes += (f"Kept despite a high score, since they may only be hard cases: {spared:,} rows.",)
        else:
            gone = highest(scores, remove)
    else:
        scores = detector_scores(Vectoriser(words=1).fit_transform(source.texts), method, k, distance, seed)
        likelier = [""] * len(codes)
        gone = highest(scores, remove or 0)
        if remove is None:
            notes += ("A detector only ranks. Say how many rows to remove with --remove.",)
    removed = tuple((source.places[gone] + 1).tolist())
    return Suspects(source.table.name, method, removed, notes, scores, source, likelier)
