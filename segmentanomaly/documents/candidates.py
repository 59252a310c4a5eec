"""The few runs of a document that deserve a close look, and the question put about them."""

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.scorers.learned.background import Background
from segmentanomaly.scorers.learned.bags import Bags, Floats
from segmentanomaly.scorers.learned.evidence import AUTHOR_AXES, Norm
from segmentanomaly.scorers.learned.network import Question, Weights
from segmentanomaly.scorers.learned.scorer import sizes, tile_scores
from segmentanomaly.text.segments import size_bounds
from segmentanomaly.text.streams import Indices, bounds_of

FEWEST_WORDS = 70  # in a passage
_LENGTHS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 36, 64, 128, 256])  # in tiles
_LONG = 10  # tiles; a longer run costs more, and is proposed once


def tile_size(words: int) -> int:
    """A short document has smaller tiles, so that it has enough of them."""
    return int(np.clip(words // 16, 40, 100))


class Survey:
    """A document's sentences in scored tiles. Known writing by its author follows them, as more norm."""

    def __init__(
        self, sentences: Bags, known: Bags | None, background: Background | None, ranker: Weights
    ) -> None:
        self.sentences = sentences
        self.words = int(sentences.words.sum())
        self.has_known = known is not None
        tile_words = tile_size(self.words)
        self.bounds = size_bounds(sentences.words, tile_words)
        tiles = sentences.grouped(self.bounds)
        self.tile_count = len(tiles)
        if known is not None:
            tiles = Bags.joined([tiles, known.grouped(size_bounds(known.words, tile_words))])
        self.norm = Norm(tiles, background)
        self.scores = tile_scores(self.norm, ranker)

    def runs(self) -> tuple[Indices, Indices]:
        """The first and past-the-last sentences of the most promising runs of each length."""
        count = self.tile_count
        longest = max(1, round(self.tile_count / (2 if self.has_known else 2.8)))
        words = bounds_of(self.norm.tiles.words[:count])
        scores = _running(self.scores[:count, :2].sum(axis=1))
        habits = _running(self.norm.tile_habits[:count, : AUTHOR_AXES // 2])
        found = {(0, count)} if self.has_known else set()
        for length in np.unique(np.minimum(_LENGTHS, longest)).tolist():
            inside = (words[length:] - words[:-length])[:, None]
            gaps = ((habits[length:] - habits[:-length] - habits[-1] * inside / words[-1]) ** 2).sum(axis=1)
            sums = scores[length:] - scores[:-length]
            if length >= _LONG:  # a long passage vouches for itself tile by tile, but not in its habits
                ranked = [(_unit(sums) + _unit(np.sqrt(gaps)), 1)]
            else:
                ranked = [(sums, 2 if count < 100 else 4), (gaps, int(length > 2 and gaps.any()))]
            for values, wanted in ranked:
                values = np.where(inside[:, 0] >= FEWEST_WORDS, values, -np.inf)
                for _ in range(wanted):
                    if np.isfinite(values[best := int(values.argmax())]):
                        found.add((best, best + length))
                        values[max(0, best - length // 2) : best + length // 2 + 1] = -np.inf
        starts, ends = np.array(sorted(found or {(0, count)})).T
        return self.bounds[starts], self.bounds[ends]

    def question(self, starts: Indices, ends: Indices) -> tuple[Question, Floats]:
        """What the verdict network reads about these runs of sentences, and their distance in subject."""
        parts = self.sentences.runs(starts, ends)
        tile_words = self.norm.tiles.words
        evidence, subjects = self.norm.of(parts)
        places = bounds_of(self.sentences.words)
        edges = bounds_of(tile_words)
        overlap = np.minimum(places[ends, None], edges[1:]) - np.maximum(places[starts, None], edges[:-1])
        inside = (overlap > 0).astype(np.float32)
        shares = np.maximum(overlap, 0) / parts.words[:, None]
        extras = [sizes(self.norm, parts.words), (parts.words == self.words)[:, None]]
        tiles = np.arange(len(tile_words))
        first = inside.argmax(axis=1)
        last = len(tiles) - inside[:, ::-1].argmax(axis=1)
        beside = (tiles == first[:, None] - 1) | (tiles == last[:, None])
        for scores in np.asinh(self.scores.T / 2):
            summaries = (
                shares @ scores,
                np.where(inside, scores, 9).min(axis=1),
                np.where(inside, scores, -9).max(axis=1),
                np.where(inside, 0, scores).max(axis=1),
                np.sqrt((1 - inside) @ scores**2 / ((1 - inside).sum(axis=1) + 1)),
                beside @ scores / np.maximum(beside.sum(axis=1), 1),
            )
            extras.append(np.column_stack(summaries))
        columns = (tile_words[:, None], np.hstack(extras), evidence, parts.words[:, None], inside)
        usual = np.median(self.norm.tile_subjects)
        spread = np.abs(self.norm.tile_subjects - usual).mean() + 0.05
        asked = Question(self.norm.of_tiles, *(column.astype(np.float32) for column in columns))
        return asked, (subjects - usual) / spread * np.minimum(parts.words / 100, 4) ** 0.25


def _running(values: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.cumulative_sum(values, axis=0, dtype=np.float64, include_initial=True)


def _unit(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return values / (values.std() + 1e-9)
