"""N-gram counts as the vectors that classifiers read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from segmentanomaly.errors import InputError, choose
from segmentanomaly.opinions.ngrams import FEWEST_TEXTS, Vocabulary
from segmentanomaly.text.streams import Indices

WEIGHTINGS = {"counts": "n-gram counts", "tfidf": "TF-IDF"}


@dataclass(frozen=True, eq=False)
class Weights:
    """What a set of training rows says about the columns: which to keep, and what each weighs.

    A table is counted once. Fitting this on a fold's training rows then gives the same vectors as
    building a vocabulary from those rows alone.
    """

    weighting: str
    columns: Indices
    factors: NDArray[np.float32]
    word_columns: int

    @classmethod
    def fit(cls, counts: sparse.csr_array, word_columns: int, weighting: str = "tfidf") -> Self:
        choose("weighting", weighting, WEIGHTINGS)
        texts = np.bincount(counts.indices, minlength=counts.shape[1])
        columns = np.flatnonzero(texts >= FEWEST_TEXTS)
        if not len(columns):
            raise InputError("No word occurs in two training texts, so there is nothing to learn. Add rows.")
        idf = 1 + np.log((1 + counts.shape[0]) / (1 + texts[columns]))
        factors = idf if weighting == "tfidf" else np.ones(len(columns))
        return cls(
            weighting, columns, factors.astype(np.float32), int(np.searchsorted(columns, word_columns))
        )

    def apply(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Counts as they are, or TF-IDF: (1 + ln count) · idf, with rows of length 1.

        Words and characters get equal shares of that length.
        """
        vectors = counts[:, self.columns]
        if self.weighting == "tfidf":
            values = (1 + np.log(vectors.data)) * self.factors[vectors.indices]
            rows = np.repeat(np.arange(0, 2 * counts.shape[0], 2), np.diff(vectors.indptr))
            parts = rows + (vectors.indices >= self.word_columns)
            squares = np.bincount(parts, values**2, 2 * counts.shape[0]).reshape(-1, 2)
            lengths = np.sqrt(squares * (squares > 0).sum(axis=1, keepdims=True)).astype(np.float32)
            vectors.data = values / lengths.ravel()[parts]
        return vectors


class Vectoriser:
    """Texts to sparse vectors, in lower case and with links and user names replaced.

    `words` and `characters` are the longest n-grams of each kind, or 0 for none.
    """

    def __init__(
        self, words: int = 2, characters: int = 0, weighting: str = "tfidf", *, tone: bool = False
    ) -> None:
        self.words = words
        self.characters = characters
        self.weighting = weighting
        self.tone = tone

    def fit_transform(self, texts: Iterable[str]) -> sparse.csr_array:
        self.vocabulary_, counts = Vocabulary.learn(texts, self.words, self.characters, tone=self.tone)
        self.weights_ = Weights.fit(counts, self.vocabulary_.word_columns, self.weighting)
        return self.weights_.apply(counts)

    def transform(self, texts: Iterable[str]) -> sparse.csr_array:
        return self.weights_.apply(self.vocabulary_.count(texts))


def telling(vectors: sparse.sparray, codes: Indices, trains: NDArray[np.float32]) -> NDArray[np.float32]:
    """How well each column parts the classes (Wang and Manning 2012), as the square of its weight.

    `trains` has shape (rows, folds), with 1 for a training row. The result has shape (columns, folds).
    """
    presence = vectors.sign().T
    classes = np.unique(codes)
    usual_size = trains.sum(axis=0).clip(1) / len(classes)
    highest = np.zeros((vectors.shape[1], trains.shape[1]), np.float32)
    lowest = np.full_like(highest, np.inf)
    for code in classes:
        members = trains * (codes == code)[:, None]
        rates = presence @ members
        rates /= members.sum(axis=0).clip(1)
        rates += 2 / usual_size
        np.maximum(highest, rates, out=highest)
        np.minimum(lowest, rates, out=lowest)
    return np.log(highest / lowest) + np.float32(0.05)


def by_telling(vectors: sparse.csr_array, codes: Indices) -> tuple[sparse.csr_array, NDArray[np.float32]]:
    """The vectors with their columns weighted by `telling`, and the weights."""
    weights = np.sqrt(telling(vectors, codes, np.ones((len(codes), 1), np.float32))[:, 0])
    weighted = vectors.copy()
    weighted.data *= weights[weighted.indices]
    return weighted, weights
