"""A score for each row: how little the other rows support its label."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import softmax

from segmentanomaly.detectors.points import Floats
from segmentanomaly.errors import InputError
from segmentanomaly.opinions.cleaning.ridge import out_of_fold
from segmentanomaly.opinions.labelled import encoded, folds
from segmentanomaly.opinions.ngrams import Vocabulary
from segmentanomaly.opinions.vectors import Vectoriser
from segmentanomaly.text.segments import checked_texts
from segmentanomaly.text.streams import Indices

FOLDS = 10
_LONG = 400  # characters
_DOUBTED = 0.4  # of an even share of the probability
_USUAL_SHARPNESS = 8  # turns predicted indicators into logits
_SHARPNESSES = np.geomspace(3, 200, 32)  # any lower, and a sure prediction would count as a guess
_RANDOM_SHARES = np.geomspace(0.001, 0.5, 24)
_PRIOR_WEIGHT = 0.5  # all of it would rank a small class's good rows among the suspects
_CALIBRATING_ROWS = 20_000
_NEGLIGIBLE = 1e-4
_FEWEST_DISTINCT = 100  # with fewer texts, a row's copies are most of the evidence on it

Splits = list[tuple[Indices, Indices]]


@dataclass(frozen=True, eq=False)
class Support:
    """For each row, from models that never saw its label.

    `scores` is one less the probability that its text has that label. `predicted` is from `out_of_fold`.
    """

    scores: Floats
    likeliest: Indices
    predicted: Floats


def vectors_of(texts: list[str]) -> sparse.csr_array:
    """Which n-grams a text has.

    A long text tends to end on its verdict, so its last quarter gets columns of its own.
    """
    vocabulary, vectors = Vocabulary.learn(texts, words=3, characters=0, tone=True)
    sizes = np.diff(vectors.indptr)
    if not len(vocabulary.words) or 2 * np.count_nonzero(sizes) < sum(map(bool, texts)):
        raise InputError(
            "Most texts share no word with another, so there is nothing to learn. Add rows or, if the "
            "language has no spaces, put spaces between its words."
        )
    vectors.data[:] = np.repeat(1 / np.sqrt(sizes.clip(1)), sizes)
    if sum(map(len, texts)) < _LONG * len(texts):
        return vectors
    endings = Vectoriser(words=1, tone=True).fit_transform([text[3 * len(text) // 4 :] for text in texts])
    return sparse.hstack([vectors, 0.4 * endings], format="csr")


def _own(chances: Floats, codes: Indices) -> Floats:
    return chances[np.arange(len(codes)), codes]


def _two_passes(
    vectors: sparse.sparray, codes: Indices, classes: int, split: Callable[[int], Splits], fewest: int
) -> Floats:
    """Their mean. The second trains without the rows that the first doubts, unless their class is small."""
    vectors = vectors.tocsc()  # so only arrays as small as the rows are read out of order
    first = out_of_fold(vectors, codes, classes, split(0))
    supported = _own(softmax(_USUAL_SHARPNESS * first, axis=1), codes) > _DOUBTED / classes
    trusted = supported | (np.bincount(codes)[codes] < fewest)
    splits = [(train[trusted[train]], held) for train, held in split(1)]
    return (first + out_of_fold(vectors, codes, classes, splits)) / 2


def _evened(predicted: Floats, codes: Indices) -> Floats:
    """Put 0 midway between a class's rows and the others'. On unseen rows, a model slights small classes."""
    inside = codes[:, None] == np.arange(predicted.shape[1])
    means = [(predicted * rows).sum(axis=0) / rows.sum(axis=0).clip(1) for rows in (inside, ~inside)]
    return predicted - sum(means) / 2


def chance_of_mistake(predicted: Floats, codes: Indices, seed: int) -> Floats:
    """Some share of labels is taken to be drawn at random. It is fitted, with the model's sharpness.

    In a hard task, most rows that the model disputes are rightly labelled, and that share comes out small.
    """
    predicted = _evened(predicted, codes)
    shares = np.bincount(codes, minlength=predicted.shape[1]) / len(codes)
    priors = np.log(shares + 1e-9)
    sample = np.random.default_rng(seed).permutation(len(codes))[:_CALIBRATING_ROWS]
    likelihoods = np.empty((len(_SHARPNESSES), len(_RANDOM_SHARES)))
    for row, sharpness in enumerate(_SHARPNESSES):
        own = _own(softmax(sharpness * predicted[sample] + priors, axis=1), codes[sample])
        mixed = (1 - _RANDOM_SHARES) * own[:, None] + _RANDOM_SHARES * shares[codes[sample], None]
        likelihoods[row] = np.log(mixed).sum(axis=0)
    # An average, since where no row is in doubt many fits explain the labels alike.
    wrong = np.zeros(len(codes))
    for sharpness, weights in zip(_SHARPNESSES, softmax(likelihoods), strict=True):
        if weights.sum() > _NEGLIGIBLE:
            own = _own(softmax(sharpness * predicted + priors, axis=1), codes)
            for share, weight in zip(_RANDOM_SHARES, weights, strict=True):
                at_random = share * shares[codes]
                wrong += weight * at_random * (1 - own) / ((1 - share) * own + at_random)
    return wrong


def support(
    vectors: sparse.csr_array,
    codes: Indices,
    classes: int,
    seed: int,
    count: int = FOLDS,
    texts: Sequence[str] = (),
) -> Support:
    """Copies among `texts` share a fold, or they would vouch for each other."""
    groups = texts if _FEWEST_DISTINCT <= len(set(texts)) < len(texts) else None
    predicted = _two_passes(
        vectors, codes, classes, lambda turn: folds(codes, count, seed + turn, groups), 2 * count
    )
    sizes = np.bincount(codes, minlength=classes) + 1
    chances = softmax(_USUAL_SHARPNESS * predicted + _PRIOR_WEIGHT * np.log(sizes), axis=1)
    return Support(1 - _own(chances, codes), chances.argmax(axis=1), predicted)


def label_noise(texts: Iterable[str], labels: Iterable[Any], *, seed: int = 0) -> Floats:
    """One less the out-of-fold probability of each row's label. Higher is more likely wrong."""
    rows = checked_texts(texts, "texts")
    classes, codes = encoded(labels, len(rows), fewest=1)
    return support(vectors_of(rows), codes, len(classes), seed, texts=rows).scores
