"""Runs of whole sentences: by size, by paragraph, or as the caller gives them."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segmentanomaly.errors import InputError
from segmentanomaly.text.languages.recognise import recognise
from segmentanomaly.text.prose import Prose, parse
from segmentanomaly.text.streams import Indices, Stream, bounds_of


@dataclass(frozen=True, eq=False)
class Segments:
    """Segment `i` is the sentences `bounds[i]:bounds[i + 1]` of `prose`. Together they cover it."""

    prose: Prose
    bounds: Indices

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def word_counts(self) -> Indices:
        return np.diff(bounds_of(self.prose.word_counts)[self.bounds])

    def owners(self, stream: Stream) -> Indices:
        """The segment of each item in `stream`."""
        return np.repeat(np.arange(len(self)), np.diff(stream.bounds[self.bounds]))

    def spans(self) -> list[tuple[int, int]]:
        """Offsets into the text. A segment without a word gets (0, 0)."""
        starts = self.prose.starts.tolist()
        ends = self.prose.ends.tolist()
        bounds = self.bounds.tolist()
        return [(starts[a], ends[b - 1]) if a < b else (0, 0) for a, b in pairwise(bounds)]

    def texts(self) -> list[str]:
        return [self.prose.text[start:end] for start, end in self.spans()]


def size_bounds(word_counts: Indices, words: int) -> Indices:
    """Close each segment at the first sentence that reaches `words`. Under half of that joins the last."""
    totals = bounds_of(word_counts).tolist()
    sentences = len(word_counts)
    bounds = [0]
    while bounds[-1] < sentences:
        end = bisect_left(totals, totals[bounds[-1]] + words, bounds[-1] + 1, sentences)
        bounds.append(end if 2 * (totals[-1] - totals[end]) >= words else sentences)
    return np.array(bounds)


def segments_of(prose: Prose, words: int | None = 100) -> Segments:
    """Segments of about `words`, or with `None`, the paragraphs."""
    if words is None:
        return Segments(prose, np.append(np.flatnonzero(np.diff(prose.paragraphs, prepend=-1)), len(prose)))
    if words < 1:
        raise InputError(f"A segment needs at least 1 word, not {words}.")
    return Segments(prose, size_bounds(prose.word_counts, words))


def as_given(texts: Iterable[str], *, language: str | None = None, model: str | None = None) -> Segments:
    """One segment for each text, parsed together."""
    texts = checked_texts(texts, "segments")
    offsets = bounds_of(np.array([len(text) + 2 for text in texts], np.intp))
    joined = "\n\n".join(texts)
    prose = parse(joined, language=recognise(joined, language), model=model)
    return Segments(prose, np.searchsorted(prose.starts, offsets))


def checked_texts(texts: Iterable[str], what: str) -> list[str]:
    """The caller's texts as a list, or an error that names the first item that is not text."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputError(f"Give the {what} as a list of strings, not as one {type(texts).__name__}.")
    items = list(texts)
    for place, item in enumerate(items):
        if not isinstance(item, str):
            raise InputError(f"The {what} must be strings, but item {place} is {type(item).__name__}.")
    return items
