"""Posts as counts of words, stems and pairs of words, and as directions of meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from segmentanomaly.scorers.learned.bags import Bags, Floats
from segmentanomaly.text import lexicon, shipped
from segmentanomaly.text.keys import KeyIndex, Keys, mix
from segmentanomaly.text.spellings import Spellings
from segmentanomaly.text.streams import Indices, lower_case_chunks
from segmentanomaly.text.typography import fold

_WORD = re.compile(r"(?<![\w'])[^\W\d_]{2,}+(?!\w|'t)")
_JOINING = re.compile(r"(?<=[^\W\d_])_+(?=[^\W\d_])")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ings?|ies|ied|ers?|ed|es|ly|[sey])$")
_STEM_LETTERS = 6
COMMON = 120  # a word of this rank or better says nothing of a subject


@dataclass(frozen=True, eq=False)
class Counted:
    """Counts of shape (posts, terms), and each term's rank by frequency."""

    counts: sparse.csr_array
    ranks: Floats


@dataclass(frozen=True, eq=False)
class Terms:
    words: list[str]
    lengths: Indices
    questions: Indices
    by_word: Counted
    by_stem: Counted
    by_pair: Counted
    spellings: Spellings
    english: bool

    def meanings(self, rows: Indices) -> Floats:
        """The sum of each post's word vectors, with rare words weighing most."""
        vectors = shipped.table("meanings")["vectors"].astype(np.float32)
        counts = self.by_word.counts[rows]
        places = shipped.index("meanings").places(self.spellings.hashes[counts.indices])
        weights = np.sqrt(counts.data) * rarity(self.by_word.ranks[counts.indices]) * self.english
        return sparse.csr_array((weights, places, counts.indptr), (len(rows), len(vectors))) @ vectors


def rarity(ranks: Floats) -> Floats:
    return np.log(np.clip(ranks, COMMON, 30_000) / (0.7 * COMMON))


def _counted(keys: Keys, ranks: Floats, kept: np.ndarray, bounds: Indices) -> Counted:
    used = np.flatnonzero(kept)
    tally = Bags(keys[used], np.searchsorted(used, bounds), np.diff(bounds), True).tally()
    term_ranks = np.full(len(tally.keys), np.inf, np.float32)
    np.minimum.at(term_ranks, KeyIndex(tally.keys).places(keys[used]), ranks[used])
    return Counted(
        sparse.csr_array((tally.counts, (tally.owners, tally.columns)), (len(bounds) - 1, len(tally.keys))),
        term_ranks,
    )


def _words_in(chunk: str) -> Sequence[str]:
    if chunk.isascii() and chunk.isalpha() and len(chunk) > 1:
        return (chunk,)
    # Folding drops underscores as emphasis, which would run the words between them together.
    return _WORD.findall(fold(_JOINING.sub("-", chunk) if "_" in chunk else chunk))


def terms_of(texts: Sequence[str], *, english: bool = True) -> Terms:
    """Whatever holds a digit or a symbol is no word. Outside English, the posts themselves give the ranks."""
    chunks = lower_case_chunks(texts)
    words = chunks.expand(list(map(_words_in, chunks.types)))
    spellings = Spellings.of(words.types)
    ids = words.ids
    if english:
        ranks = lexicon.ranks(spellings).astype(np.float32)
    else:
        ranks = (
            len(ids) / np.bincount(ids, minlength=len(words.types)) * (spellings.lengths / 4) ** 3 / 2
        ).astype(np.float32)
    stems = Spellings.of([_ENDING.sub("", word) for word in words.types]).prefixes(_STEM_LETTERS)
    own = ranks[ids]
    topical = own > COMMON
    paired = topical & np.roll(topical, 1) & (words.sentence_of == np.roll(words.sentence_of, 1))
    by_word = sparse.csr_array(
        (topical.astype(np.float32), ids, words.bounds), (len(texts), len(words.types)), copy=True
    )
    by_word.sum_duplicates()
    by_word.eliminate_zeros()
    return Terms(
        words=words.types,
        lengths=np.diff(words.bounds),
        questions=np.array([text.count("?") for text in texts], np.intp),
        by_word=Counted(by_word, ranks),
        by_stem=_counted(stems[ids], own, topical, words.bounds),
        by_pair=_counted(
            mix(np.roll(stems[ids], 1), stems[ids]),
            3 * np.maximum(own, np.roll(own, 1)),
            paired,
            words.bounds,
        ),
        spellings=spellings,
        english=english,
    )
