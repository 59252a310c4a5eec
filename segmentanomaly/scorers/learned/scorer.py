"""The scorers `auto`, `style` and `topic`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.detectors.robust import standardise
from segmentanomaly.scorers.learned import background
from segmentanomaly.scorers.learned.bags import Bags, Floats
from segmentanomaly.scorers.learned.evidence import Norm
from segmentanomaly.scorers.learned.network import Question, Weights, answer, shipped_network
from segmentanomaly.scorers.learned.views import sentence_bags
from segmentanomaly.text.segments import Segments
from segmentanomaly.text.streams import Indices

LEARNED = ("auto", "style", "topic")
_SUBJECT_DISCOUNT = 0.25
_MOST_WORDS = 100_000  # the longest document in training


def norm_of(tiles: Bags) -> Norm:
    return Norm(tiles, background.english() if tiles.english else None)


def sizes(norm: Norm, words: Indices) -> Floats:
    """The lengths of parts, of their document and of its tiles, and the document's kind."""
    total = min(max(norm.words, 1), _MOST_WORDS)
    own = np.clip(words, 1, total)
    shared = [np.log(total / 4000), np.log(total / min(len(norm.tiles), 1000) / 100), *norm.expected.kinds]
    return np.column_stack([np.log(own / 200), 3 * own / total, np.tile(shared, (len(words), 1))]).astype(
        np.float32
    )


def tile_question(norm: Norm) -> Question:
    return Question(
        norm.of_tiles, norm.tiles.words[:, None].astype(np.float32), sizes(norm, norm.tiles.words)
    )


def tile_scores(norm: Norm, ranker: Weights | None = None) -> NDArray[np.float64]:
    """A column for each of LEARNED, with its median at 0. A tile without words scores lowest."""
    words = norm.tiles.words
    scores = np.zeros((len(words), len(LEARNED)))
    if words.any():
        scores[:, :2] = answer(ranker or shipped_network("ranker", norm.tiles.english), tile_question(norm))
        gaps = (norm.tile_subjects - np.median(norm.tile_subjects[words > 0])) * np.sqrt(words)
        scores[:, 2] = standardise(gaps[:, None].astype(np.float64)).sum(axis=1)
        scores -= np.median(scores[words > 0], axis=0)
        scores[words == 0] = scores[words > 0].min(axis=0)
    return scores


def column(scores: NDArray[np.float64], name: str) -> NDArray[np.float64]:
    """One scorer's, from `tile_scores`.

    A change of subject brings some change of style, which `style` discounts.
    """
    own = scores[:, LEARNED.index(name)]
    return own - _SUBJECT_DISCOUNT * scores[:, 2].clip(0) if name == "style" else own


@dataclass(frozen=True)
class LearnedScorer:
    name: str

    def count(self, segments: Segments) -> Bags:
        return sentence_bags(segments.prose).grouped(segments.bounds)

    def score(self, counts: Bags) -> NDArray[np.float64]:
        # In an order of their own, so that not even rounding depends on the order given.
        hashes = np.diff(np.append(0, np.cumsum(counts.keys, dtype=np.uint64).view(np.int64))[counts.bounds])
        order = np.argsort(hashes)
        scores = column(tile_scores(norm_of(counts[order])), self.name)
        return scores[np.searchsorted(hashes[order], hashes)]
