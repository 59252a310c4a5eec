"""Does removing suspects help? The experiment: 0 to 10% removed, four classifiers, ten folds."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.ensemble import BaggingClassifier
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from segmentanomaly.detectors.points import Floats
from segmentanomaly.errors import choose
from segmentanomaly.opinions.cleaning.noise import support
from segmentanomaly.opinions.cleaning.suspects import METHODS, detector_scores, highest
from segmentanomaly.opinions.labelled import (
    capped_solvers,
    confusions,
    encoded,
    folds,
    macro_f1,
    read_labelled,
)
from segmentanomaly.opinions.ngrams import Vocabulary
from segmentanomaly.opinions.vectors import Weights
from segmentanomaly.parallel import Progress, map_jobs
from segmentanomaly.results import Result
from segmentanomaly.text.streams import Indices

LEVELS, FOLDS, INNER_FOLDS = (0, 0.02, 0.04, 0.06, 0.08, 0.1), 10, 3
_TREE_COLUMNS = 500  # on every word, a tree takes fifteen times as long and does no better


def _tree(columns: int) -> Any:
    tree = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=0)
    return make_pipeline(SelectKBest(chi2, k=min(columns, _TREE_COLUMNS)), tree)


CLASSIFIERS: dict[str, Callable[[int], Any]] = {
    "SVM": lambda _: LinearSVC(tol=0.01, random_state=0),
    "naive Bayes": lambda _: MultinomialNB(),
    "tree": _tree,
    "bagged SVM": lambda _: BaggingClassifier(LinearSVC(tol=0.1, dual=True), 10, random_state=0),
}
# How rows are removed, the classifier, and the level or None for the chosen one.
Key = tuple[str, str, float | None]


@dataclass(frozen=True)
class Trial:
    """Precision, recall and F are means over the classes.

    A `level` of None was chosen inside each training fold.
    """

    removal: str
    classifier: str
    level: float | None
    precision: float
    recall: float
    f: float
    accuracy: float


@dataclass(frozen=True, eq=False)
class Sweep(Result):
    """`removed` counts, for each class, the rows that each level takes from the whole table."""

    kind: ClassVar[str] = "sweep"

    name: str
    method: str
    protocol: str
    trials: tuple[Trial, ...]
    chosen_levels: tuple[float, ...]
    removed: dict[str, list[int]]
    notes: tuple[str, ...]
    _scores: dict[str, Floats] = field(repr=False)

    def rows(self) -> list[dict[str, Any]]:
        return list(map(vars, self.trials))


@dataclass(frozen=True, eq=False)
class _Experiment:
    counts: sparse.csr_array
    codes: Indices
    classes: int
    method: str
    k: int | None
    distance: str
    seed: int
    beforehand: Floats | None = None  # scores of all rows, under the paper's protocol

    def scores(self, vectors: sparse.csr_array, codes: Indices) -> Floats:
        if self.method != "label_noise":
            return detector_scores(vectors, self.method, self.k, self.distance, self.seed)
        return support(vectors, codes, self.classes, self.seed, 5).scores

    def _outcome(self, name: str, vectors: sparse.csr_array, train: Indices, held: Indices) -> np.ndarray:
        guesses = np.full(len(held), self.codes[train[0]])
        if np.ptp(self.codes[train]) and len(held):
            model = CLASSIFIERS[name](vectors.shape[1])
            guesses = model.fit(vectors[train], self.codes[train]).predict(vectors[held])
        return confusions(self.codes[held], guesses, self.classes)

    def _splits(
        self, scores: Floats, train: Indices, held: Indices
    ) -> Iterator[tuple[float, Indices, Indices]]:
        for level in LEVELS:
            gone = train[highest(scores[train], level)] if self.beforehand is None else highest(scores, level)
            yield level, np.setdiff1d(train, gone), np.setdiff1d(held, gone)

    def _scored(self, vectors: sparse.csr_array, train: Indices) -> Floats:
        scores = np.zeros(len(self.codes))
        scores[train] = self.scores(vectors[train], self.codes[train])
        return scores

    def _inner_choice(self, vectors: sparse.csr_array, rows: Indices) -> float:
        right = np.zeros(len(LEVELS))
        for train, held in folds(self.codes[rows], INNER_FOLDS, self.seed):
            splits = self._splits(self._scored(vectors, rows[train]), rows[train], rows[held])
            right += [self._outcome("SVM", vectors, kept, tested).trace() for _, kept, tested in splits]
        return LEVELS[right.argmax()]

    def fold(self, split: tuple[Indices, Indices]) -> tuple[dict[Key, np.ndarray], float | None]:
        train, held = split
        vectors = Weights.fit(self.counts[train], self.counts.shape[1]).apply(self.counts)
        tables = dict[Key, np.ndarray]()
        own = self._scored(vectors, train) if self.beforehand is None else self.beforehand
        with capped_solvers():
            for removal, scores in (
                (self.method, own),
                ("random", np.random.default_rng(self.seed).random(len(own))),
            ):
                for level, kept, tested in self._splits(scores, train, held):
                    for name in CLASSIFIERS:
                        same = tables.get((self.method, name, 0)) if level == 0 else None
                        tables[removal, name, level] = (
                            self._outcome(name, vectors, kept, tested) if same is None else same
                        )
            chosen = self._inner_choice(vectors, train) if self.beforehand is None else None
        if chosen is not None:
            tables |= {(self.method, name, None): tables[self.method, name, chosen] for name in CLASSIFIERS}
        return tables, chosen


def _trial(key: Key, table: np.ndarray) -> Trial:
    precision, recall = (
        float(np.mean(table.diagonal() / np.maximum(table.sum(axis=axis), 1))) for axis in (0, 1)
    )
    return Trial(*key, precision, recall, macro_f1(table), float(table.trace() / table.sum()))


def sweep(
    table: Any,
    method: str = "label_noise",
    *,
    protocol: str = "honest",
    text: str | None = None,
    label: str | None = None,
    k: int | None = None,
    distance: str = "cityblock",
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """The honest protocol cleans the training folds only.

    "paper" cleans first, so its test folds change too.
    """
    choose("method", method, METHODS)
    leaks = choose("protocol", protocol, {"honest": False, "paper": True})
    source = read_labelled(table, text, label)
    classes, codes = encoded(source.labels, len(source.texts), fewest=FOLDS)
    counts = Vocabulary.learn(source.texts, 1, 0)[1]
    settings = (counts, codes, len(classes), method, k, distance, seed)
    scores = _Experiment(*settings).scores(Weights.fit(counts, counts.shape[1]).apply(counts), codes)
    totals, chosen = defaultdict[Key, Any](int), []
    work = _Experiment(*settings, scores if leaks else None).fold
    for done, (tables, level) in enumerate(
        map_jobs(work, folds(codes, FOLDS, seed, source.texts), workers=workers), 1
    ):
        chosen += [] if level is None else [level]
        for key, own in tables.items():
            totals[key] += own
        if progress:
            progress(done, FOLDS)
    warning = (
        "The paper's protocol removes hard rows from the test folds too, so these figures overstate any gain."
    )
    return Sweep(
        name=source.table.name,
        method=method,
        protocol=protocol,
        trials=tuple(_trial(*item) for item in totals.items()),
        chosen_levels=tuple(chosen),
        removed={
            name: [int((codes[highest(scores, level)] == code).sum()) for level in LEVELS]
            for code, name in enumerate(classes.tolist())
        },
        notes=(*source.notes, *[warning] * leaks),
        _scores={name: scores[codes == code] for code, name in enumerate(classes.tolist())},
    )
