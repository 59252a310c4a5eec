"""Texts as sparse counts of word and character n-grams.

Each distinct chunk is tokenised once, and n-grams are integers throughout: no string is built for one.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from segmentanomaly.opinions.aspects.words import NEGATORS
from segmentanomaly.text.chunks import analyses
from segmentanomaly.text.languages.english import ENGLISH
from segmentanomaly.text.lexicon import valences
from segmentanomaly.text.streams import Indices, Stream, bounds_of, lower_case_chunks, numbered

FEWEST_TEXTS = 2  # an n-gram of a single text says nothing about another

_VALENCES = (-2, -1.2, 0, 1.2, 2, 2.7)
_LINK_OR_USER = re.compile(r"((?:https?://|(?<!\w)www\.).+|(?<!\w)@\w+)")
_LINK, _USER = "\ue000", "\ue001"  # private-use characters, which the tokeniser drops from real text


@dataclass(frozen=True, eq=False)
class Grams:
    """Known sequences of symbols. The columns are the symbols, then the pairs, the triples and so on.

    `longer[0]` holds the pairs as sorted keys: the place of the prefix among the n-grams one shorter,
    times the number of symbols, plus the last symbol.
    """

    symbols: list[str]
    longer: list[Indices]

    def __len__(self) -> int:
        return len(self.symbols) + sum(map(len, self.longer))

    @classmethod
    def learn(cls, stream: Stream, longest: int) -> tuple["Grams", sparse.csc_array]:
        """Every n-gram up to `longest`, and its count in each of the stream's sentences."""
        longer = []
        starts, places = np.arange(len(stream.ids)), stream.ids
        tables = [_tally(stream, starts, places, len(stream.types))]
        for length in range(1, longest):
            starts, keys = _extended(stream, starts, places, length, stream.ids, len(stream.types))
            known, places = np.unique(keys, return_inverse=True)
            longer.append(known)
            tables.append(_tally(stream, starts, places, len(known)))
        return cls(stream.types, longer), sparse.hstack(tables, format="csc")

    def count(self, stream: Stream) -> sparse.csc_array:
        """The count of each known n-gram in each of the stream's sentences."""
        place_of = {symbol: place for place, symbol in enumerate(self.symbols)}
        ids = np.array([place_of.get(symbol, -1) for symbol in stream.types], np.intp)[stream.ids]
        starts = np.flatnonzero(ids >= 0)
        places = ids[starts]
        tables = [_tally(stream, starts, places, len(self.symbols))]
        for length, known in enumerate(self.longer, 1):
            starts, keys = _extended(stream, starts, places, length, ids, len(self.symbols))
            places = np.searchsorted(known, keys)
            found = np.append(known, -1)[places] == keys
            starts, places = starts[found], places[found]
            tables.append(_tally(stream, starts, places, len(known)))
        return sparse.hstack(tables, format="csc")

    def only(self, keep: NDArray[np.bool_]) -> "Grams":
        """These columns alone. With an n-gram, its prefix and its symbols must be kept too."""
        levels = np.split(keep, np.cumsum([len(self.symbols), *map(len, self.longer)])[:-1])
        places = [np.cumsum(level) - 1 for level in levels]
        symbols = [self.symbols[place] for place in np.flatnonzero(levels[0])]
        longer = []
        for keys, level, prefix_places in zip(self.longer, levels[1:], places, strict=False):
            prefixes, lasts = np.divmod(keys[level], max(len(self.symbols), 1))
            longer.append(prefix_places[prefixes] * len(symbols) + places[0][lasts])
        return Grams(symbols, longer)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The n-grams seen in two texts or more. Words take the first columns, and characters the rest.

    With `tone`, a few columns before those count English words of praise and blame, however rare each is.
    """

    words: Grams
    characters: Grams
    tone: bool = False

    @property
    def word_columns(self) -> int:
        return len(self.words) + self.tone * (len(_VALENCES) + 1)

    @classmethod
    def learn(
        cls, texts: Iterable[str], words: int, characters: int, *, tone: bool = False
    ) -> tuple["Vocabulary", sparse.csr_array]:
        """The vocabulary of n-grams up to these lengths (0 for none), and the counts of `texts` in it."""
        chunks, tokens = _chunks(texts)
        grams = [Grams([], []), Grams([], [])]
        tables = [sparse.csc_array((len(chunks.bounds) - 1, 0))]
        stream = chunks.expand(tokens)
        tables += [_tone(stream)] if tone else []
        if words:
            grams[0], table = _shared(*Grams.learn(stream, words))
            tables.append(table)
        if characters:
            spellings, by_chunk = Grams.learn(_spelled(tokens), characters)
            grams[1], table = _shared(spellings, _by_text(chunks, by_chunk))
            tables.append(table)
        return cls(grams[0], grams[1], tone), _rows(tables)

    def count(self, texts: Iterable[str]) -> sparse.csr_array:
        """Counts of shape (texts, n-grams)."""
        chunks, tokens = _chunks(texts)
        stream = chunks.expand(tokens)
        tables = [*([_tone(stream)] if self.tone else []), self.words.count(stream)]
        if len(self.characters):
            tables.append(_by_text(chunks, self.characters.count(_spelled(tokens))))
        return _rows(tables)


def _tone(stream: Stream) -> sparse.csc_array:
    """Rated words by their valence, which a negation just before them reverses."""
    values = np.array([valences().get(word, 0) for word in stream.types], np.float32)[stream.ids]
    negations = bounds_of(np.array([word in NEGATORS for word in stream.types], np.intp)[stream.ids])
    rated = np.flatnonzero(values)
    negated = negations[rated] > negations[np.maximum(rated - 3, stream.bounds[stream.sentence_of[rated]])]
    return _tally(
        stream,
        rated,
        np.searchsorted(_VALENCES, values[rated] * np.where(negated, -0.5, 1)),
        len(_VALENCES) + 1,
    )


def _chunks(texts: Iterable[str]) -> tuple[Stream, list[tuple[str, ...]]]:
    """The lower-case chunks, with one "sentence" for each text, and the tokens of each distinct chunk."""
    chunks = lower_case_chunks(texts)
    return chunks, list(map(_tokens, chunks.types))


def _tokens(chunk: str) -> tuple[str, ...]:
    if chunk.isalpha():
        return analyses(ENGLISH)[chunk][1]
    tokens: list[str] = []
    for place, part in enumerate(_LINK_OR_USER.split(chunk)):
        if place % 2:
            tokens.append(_USER if part[0] == "@" else _LINK)
        elif part:
            tokens += analyses(ENGLISH)[part][1]
    return tuple(tokens)


def _spelled(tokens: list[tuple[str, ...]]) -> Stream:
    """The characters of each distinct chunk, with a space at either end."""
    spellings = [f" {''.join(parts)} " for parts in tokens]
    lengths = np.fromiter(map(len, spellings), np.intp, len(spellings))
    return Stream(*numbered("".join(spellings)), bounds_of(lengths))


def _extended(
    stream: Stream, starts: Indices, places: Indices, length: int, ids: Indices, symbols: int
) -> tuple[Indices, Indices]:
    """The starts and keys of the n-grams that are one known symbol longer, within their sentence."""
    next_ids = np.append(ids, -1)
    next_ids[stream.bounds] = -1
    following = next_ids[starts + length]
    fits = following >= 0
    return starts[fits], places[fits] * symbols + following[fits]


def _tally(stream: Stream, starts: Indices, places: Indices, columns: int) -> sparse.csc_array:
    bounds = np.searchsorted(starts, stream.bounds)
    cells = (np.ones(len(places), np.float32), places, bounds)
    # Turning rows into columns is a counting sort, after which repeats lie side by side.
    table = sparse.csr_array(cells, shape=(len(bounds) - 1, columns)).tocsc()
    table.sum_duplicates()
    return table


def _by_text(chunks: Stream, by_chunk: sparse.csc_array) -> sparse.csc_array:
    return _tally(chunks, np.arange(len(chunks.ids)), chunks.ids, len(chunks.types)) @ by_chunk


def _shared(grams: Grams, table: sparse.csc_array) -> tuple[Grams, sparse.csc_array]:
    keep = np.diff(table.indptr) >= FEWEST_TEXTS
    return grams.only(keep), table[:, keep]


def _rows(tables: list[sparse.csc_array]) -> sparse.csr_array:
    counts = sparse.hstack(tables, format="csc", dtype=np.float32).tocsr()
    # scikit-learn's trees and linear solvers take no wider indices.
    counts.indices, counts.indptr = sparse.safely_cast_index_arrays(counts, np.int32)
    return counts
