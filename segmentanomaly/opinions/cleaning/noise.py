"""A score for each row: how little the other rows support its label."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from segmentanomaly.detectors.points import Floats
from segmentanomaly.opinions.labelled import capped_solvers, encoded, folds
from segmentanomaly.opinions.vectors import Vectoriser, by_telling
from segmentanomaly.text.segments import checked_texts
from segmentanomaly.text.streams import Indices

FOLDS = 10
_LONG = 400  # characters
_DOUBTED = 0.4  # of an even share of the probability
_SHARPNESS = 4  # turns an SVM's margins into rough probabilities


def vectors_of(texts: list[str]) -> sparse.csr_array:
    """Which n-grams a text has.

    A long text tends to end on its verdict, so its last quarter gets columns of its own.
    """
    vectors = normalize(Vectoriser(words=3, tone=True).fit_transform(texts).sign())
    if sum(map(len, texts)) < _LONG * len(texts):
        return vectors
    endings = Vectoriser(words=1, tone=True).fit_transform([text[3 * len(text) // 4 :] for text in texts])
    return sparse.hstack([vectors, 0.4 * endings], format="csr")


def _margins(
    vectors: sparse.csr_array, codes: Indices, train: Indices, held: Indices, classes: int
) -> Floats:
    """A linear SVM's margins for the held-out rows."""
    margins, known = np.full((len(held), classes), -2.0), np.unique(codes[train])
    if len(known) < 2:
        margins[:, known] = 0
        return margins
    own, weights = by_telling(vectors[train], codes[train])
    with capped_solvers():
        model = LinearSVC(
            C=0.7, class_weight="balanced", tol=0.1, max_iter=30, dual=True, random_state=0
        ).fit(own, codes[train])
    found = vectors[held] @ (model.coef_ * weights).T + model.intercept_
    margins[:, known] = np.hstack([-found, found]) if len(known) == 2 else found
    return margins


def out_of_fold(
    vectors: sparse.csr_array, codes: Indices, classes: int, splits: list[tuple[Indices, Indices]]
) -> Floats:
    """Each class's probability for each row, from models that never saw that row's label."""
    margins = np.zeros((len(codes), classes))
    for train, held in splits:
        margins[held] = _margins(vectors, codes, train, held, classes)
    return softmax(_SHARPNESS * margins, axis=1)


def support(vectors: sparse.csr_array, codes: Indices, classes: int, seed: int, count: int = FOLDS) -> Floats:
    """The mean of two passes. The second trains without the rows that the first doubts."""
    first = out_of_fold(vectors, codes, classes, folds(codes, count, seed))
    trusted = (first[np.arange(len(codes)), codes] > _DOUBTED / classes) | (
        np.bincount(codes)[codes] < 2 * count
    )
    splits = [(train[trusted[train]], held) for train, held in folds(codes, count, seed + 1)]
    return (first + out_of_fold(vectors, codes, classes, splits)) / 2


def label_noise(texts: Iterable[str], labels: Iterable[Any], *, seed: int = 0) -> Floats:
    """One less the out-of-fold probability of each row's label. Higher is more likely wrong."""
    rows = checked_texts(texts, "texts")
    classes, codes = encoded(labels, len(rows), fewest=1)
    chances = support(vectors_of(rows), codes, len(classes), seed)
    return 1 - chances[np.arange(len(codes)), codes]
