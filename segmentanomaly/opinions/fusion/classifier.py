"""Five classifiers, fused as the out-of-fold results advise."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from segmentanomaly.detectors.points import Floats, blocks
from segmentanomaly.errors import InputError
from segmentanomaly.files import PathLike
from segmentanomaly.opinions.fusion import storage
from segmentanomaly.opinions.fusion.combining import Standard, every_combination
from segmentanomaly.opinions.fusion.members import NAMES, Member, calibrator, resampled, train_members
from segmentanomaly.opinions.labelled import confusions, encoded, folds, macro_f1
from segmentanomaly.opinions.ngrams import Vocabulary
from segmentanomaly.opinions.vectors import Weights
from segmentanomaly.parallel import map_jobs
from segmentanomaly.text.segments import checked_texts
from segmentanomaly.text.streams import Indices

_MOST_EXTRA = 3  # each doubles the combinations
_TILTS = (0, 0.2, 0.4, 0.6, 0.8)


def _train(
    settings: dict[str, Any],
    counts: Any,
    word_columns: int | None,
    codes: Indices,
    split: tuple[Indices, Indices],
) -> tuple[Weights | None, dict[str, Member], Floats]:
    """The vectoriser's weights and the resampling see the training rows only."""
    train, held = split
    weights = (
        None if word_columns is None else Weights.fit(counts[train], word_columns, settings["weighting"])
    )
    vectors = weights.apply(counts) if weights else counts
    seed = settings["random_state"]
    if len(np.unique(codes[train])) <= codes.max():
        raise InputError(
            "A class lies wholly in one group or one repeated text, so no fold can learn it. Add rows."
        )
    members = train_members(
        *resampled(vectors[train], codes[train], settings["resampling"], seed),
        dict(settings["extra"] or {}),
        seed,
    )
    decisions = (
        np.array([member.decide(vectors[held]) for member in members.values()]) if len(held) else np.zeros(0)
    )
    return (None, {}, decisions) if len(held) else (weights, members, decisions)


def best_tilt(confidences: Floats, codes: Indices) -> tuple[float, Floats]:
    """The macro-F1, and the weights for the classes that give it. They favour the small classes somewhat."""
    sizes = np.bincount(codes)
    options = [(sizes / len(codes)) ** -tilt for tilt in _TILTS]
    found = [
        macro_f1(confusions(codes, (confidences * weights).argmax(axis=1), len(sizes))) for weights in options
    ]
    return max(found), options[int(np.argmax(found))]


class FusionClassifier(ClassifierMixin, BaseEstimator):
    """Logistic regression, naive Bayes, a perceptron, a random forest and an SVM, on texts or on a matrix.

    `words` and `characters` are the longest n-grams. `resampling` is "smote", "over", "under" or "none".
    `extra` maps names to further scikit-learn classifiers. `predict_proba` is calibrated on real rows, while
    `predict` aims at macro-F1, and so leans toward the small classes.
    """

    def __init__(
        self,
        *,
        weighting: str = "tfidf",
        words: int = 2,
        characters: int = 4,
        resampling: str = "smote",
        extra: Mapping[str, Any] | None = None,
        folds: int = 4,
        n_jobs: int | None = 1,
        random_state: int = 0,
    ) -> None:
        self.weighting = weighting
        self.words = words
        self.characters = characters
        self.resampling = resampling
        self.extra = extra
        self.folds = folds
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Iterable[Any], groups: Iterable[Any] | None = None) -> Self:
        """Rows of one group, such as the segments of a document, stay in one fold. So do copies of a text."""
        if len(self.extra or {}) > _MOST_EXTRA or set(self.extra or {}) & set(NAMES) or self.folds < 2:
            raise InputError(
                f"Give at least 2 folds, and at most {_MOST_EXTRA} extra classifiers, with names of "
                "their own."
            )
        self.vocabulary_ = None
        if sparse.issparse(X) or (isinstance(X, np.ndarray) and X.ndim == 2):
            counts = X
        else:
            texts = checked_texts(X, "texts")
            self.vocabulary_, counts = Vocabulary.learn(texts, self.words, self.characters, tone=True)
            groups = texts if groups is None and len(set(texts)) > 0.5 * len(texts) else groups
        self.classes_, codes = encoded(y, counts.shape[0])
        splits = [(np.arange(len(codes)), codes[:0]), *folds(codes, self.folds, self.random_state, groups)]
        work = partial(
            _train,
            self.get_params(deep=False),
            counts,
            self.vocabulary_.word_columns if self.vocabulary_ is not None else None,
            codes,
        )
        (self.weights_, self.members_, _), *held_out = map_jobs(
            work, splits, workers=None if self.n_jobs == -1 else self.n_jobs or 1
        )
        decisions = np.concatenate([own for _, _, own in held_out], axis=1)[
            :, np.argsort(np.concatenate([held for _, held in splits]))
        ]
        self.calibrators_ = [calibrator(own, codes) for own in decisions]
        self._choose(self._calibrated(decisions), codes)
        return self

    def _calibrated(self, decisions: Iterable[Floats]) -> Floats:
        return softmax(
            [line.decide(own) for line, own in zip(self.calibrators_, decisions, strict=True)], axis=2
        )

    def _choose(self, confidences: Floats, codes: Indices) -> None:
        self.standard_ = Standard.of(confidences, codes)
        self.member_tilts_ = [best_tilt(own, codes) for own in confidences]
        places = self.standard_.places(confidences)
        tried = {
            each: best_tilt(self.standard_.fused(confidences, places, each), codes)
            for each in every_combination(len(confidences))
        }
        self.combination_ = max(tried, key=lambda each: tried[each][0])
        self.out_of_fold_f1_, self.tilt_ = tried[self.combination_]

    def member_confidences(self, X: Any) -> Floats:
        """Of shape (members, rows, classes)."""
        check_is_fitted(self)
        rows: Any = X if self.vocabulary_ is None else checked_texts(X, "texts")
        parts = [np.zeros((len(self.members_), 0, len(self.classes_)))]
        for part in blocks(rows.shape[0] if self.vocabulary_ is None else len(rows), 50):
            vectors = (
                self.weights_.apply(self.vocabulary_.count(rows[part]))
                if self.weights_ and self.vocabulary_
                else rows[part]
            )
            parts.append(self._calibrated(member.decide(vectors) for member in self.members_.values()))
        return np.concatenate(parts, axis=1)

    def predict_proba(self, X: Any) -> Floats:
        confidences = self.member_confidences(X)
        return self.standard_.fused(confidences, self.standard_.places(confidences), self.combination_)

    def predict(self, X: Any) -> NDArray[Any]:
        return self.classes_[(self.predict_proba(X) * self.tilt_).argmax(axis=1)]

    def save(self, path: PathLike) -> None:
        """As a versioned file of arrays, with no pickle in it."""
        check_is_fitted(self)
        storage.save(self, path)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        return storage.load(cls, path)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.sparse = tags.input_tags.one_d_array = True
        return tags
