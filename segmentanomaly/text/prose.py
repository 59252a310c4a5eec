"""Text parsed once into sentences, tokens, words and tags."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from segmentanomaly import limits
from segmentanomaly.text.chunks import WORD, analyses, chunk_spans
from segmentanomaly.text.languages import Language, language_of
from segmentanomaly.text.paragraphs import paragraph_spans
from segmentanomaly.text.pipelines import annotate
from segmentanomaly.text.sentences import sentence_openers
from segmentanomaly.text.spellings import Spellings
from segmentanomaly.text.streams import Indices, Stream, bounds_of, numbered, ranges
from segmentanomaly.text.tagger import tag
from segmentanomaly.text.typography import rejoin


@dataclass(frozen=True, eq=False)
class Prose:
    """The sentences of a text. Each array has one entry for each sentence, and each has a word."""

    text: str
    language: Language
    starts: Indices
    ends: Indices
    paragraphs: Indices  # the number of the paragraph that the sentence is in
    word_counts: Indices
    text_words: int  # in all of the text, skipped parts included
    chunks: Stream  # with typography folded
    tokens: Stream  # spaCy's, case kept
    pipeline_tags: NDArray[np.uint8] | None = None

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def words(self) -> Stream:
        """Runs of letters or digits, joined across apostrophes and hyphens, in lower case."""
        lowered = (chunk.lower().strip('".,;:!?') for chunk in self.chunks.types)
        return self.chunks.expand([(c,) if c.isalpha() else WORD.findall(c) for c in lowered])

    @cached_property
    def spellings(self) -> Spellings:
        """Of the token types."""
        return Spellings.of(self.tokens.types)

    @cached_property
    def word_spellings(self) -> Spellings:
        return Spellings.of(self.words.types)

    @cached_property
    def shipped_tags(self) -> NDArray[np.uint8]:
        return tag(self.tokens, self.spellings)

    @property
    def tags(self) -> NDArray[np.uint8]:
        """For each token, an index into `tagger.TAGS`. English only."""
        return self.shipped_tags if self.pipeline_tags is None else self.pipeline_tags


def parse(
    text: str,
    *,
    language: str = "en",
    skip: Sequence[tuple[int, int]] = (),
    model: str | None = None,
) -> Prose:
    """Parse `text`, leaving out the ordered spans in `skip`. `model` names a spaCy pipeline to use."""
    limits.check(len(text), limits.DOCUMENT_CHARACTERS, "characters in the text")
    known = language_of(language)
    joined = rejoin(text)
    starts, ends = chunk_spans(joined)
    paragraph_starts = np.array([start for start, _ in paragraph_spans(joined)], np.intp)
    # A paragraph at a time, so that a long text's chunks are never all in memory as strings.
    pieces = map(slice, paragraph_starts.tolist(), [*paragraph_starts[1:].tolist(), None])
    raw, ids = numbered(chain.from_iterable(joined[piece].split() for piece in pieces))
    analysed = list(map(analyses(known).__getitem__, raw))
    folded, tokens = (list(map(itemgetter(field), analysed)) for field in (0, 1))
    words, openings, endings = (np.fromiter(map(itemgetter(field), analysed), np.intp) for field in (2, 3, 4))
    text_words = int(words[ids].sum())

    if len(skip):
        kept = np.searchsorted(np.ravel(skip), starts, side="right") % 2 == 0
        starts, ends, ids = starts[kept], ends[kept], ids[kept]
    opens_paragraph = np.zeros(len(ids) + 1, bool)
    opens_paragraph[np.searchsorted(starts, paragraph_starts)] = True
    opens = sentence_openers(openings[ids], endings[ids], opens_paragraph[:-1])
    if model:
        opens, tags = annotate(model, known, [tokens[i] for i in ids], opens_paragraph[:-1], opens)

    bounds = np.append(np.flatnonzero(opens), len(ids))
    word_counts = np.diff(bounds_of(words[ids])[bounds])
    has_words = word_counts > 0
    firsts, lasts = bounds[:-1][has_words], bounds[1:][has_words]
    in_prose = ranges(firsts, lasts)
    chunks = Stream(folded, ids[in_prose], bounds_of(lasts - firsts))
    return Prose(
        text=text,
        language=known,
        starts=starts[firsts],
        ends=ends[lasts - 1],
        paragraphs=np.searchsorted(paragraph_starts, starts[firsts], side="right"),
        word_counts=word_counts[has_words],
        text_words=text_words,
        chunks=chunks,
        tokens=chunks.expand(tokens),
        pipeline_tags=np.array([t for chunk in in_prose for t in tags[chunk]], np.uint8) if model else None,
    )
