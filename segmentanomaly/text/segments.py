"""Runs of whole sentences: by size, by paragraph, or as the caller gives them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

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
        starts, ends, bounds = self.prose.starts.tolist(), self.prose.ends.tolist(), self.bounds.tolist()
        return [
            (starts[a], ends[b - 1]) if a < b else (0, 0) for a, b in zip(bounds, bounds[1:], strict=False)
        ]

    def texts(self) -> list[str]:
        return [self.prose.text[start:end] for start, end in self.spans()]


def by_size(prose: Prose, words: int = 100) -> Segments:
    """Close each segment at the first sentence that reaches `words`. Under half of that joins the last."""
    totals = bounds_of(prose.word_counts).tolist()
    bounds = [0]
    while bounds[-1] < len(prose):
        end = bisect_left(totals, totals[bounds[-1]] + words, bounds[-1] + 1, len(prose))
        bounds.append(end if 2 * (totals[-1] - totals[end]) >= words else len(prose))
    return Segments(prose, np.array(bounds))


def by_paragraph(prose: Prose) -> Segments:
    return Segments(prose, np.append(np.flatnonzero(np.diff(prose.paragraphs, prepend=-1)), len(prose)))


def as_given(texts: Sequence[str], *, language: str = "en") -> Segments:
    """One segment for each text, parsed together."""
    offsets = bounds_of(np.array([len(text) + 2 for text in texts], np.intp))
    prose = parse("\n\n".join(texts), language=language)
    return Segments(prose, np.searchsorted(prose.starts, offsets))
