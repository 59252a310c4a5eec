"""The five classifiers, trained on resampled rows and then kept as plain arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.svm import LinearSVC

from segmentanomaly.detectors.points import Floats, blocks
from segmentanomaly.errors import choose
from segmentanomaly.opinions.labelled import capped_solvers, folds
from segmentanomaly.opinions.vectors import by_telling
from segmentanomaly.text.streams import Indices, bounds_of

NAMES = ("logistic", "bayes", "perceptron", "forest", "svm")
RESAMPLERS = ("smote", "over", "under", "none")
_TREES, _FOREST_COLUMNS = 40, 1_500
_TREE_ROWS = 30_000  # a tree's cost grows faster than its rows
_SMOTE_NEIGHBOURS = 5
_SMOTE_ROWS = 15_000  # its search is quadratic, so a larger table is resampled in parts


def resampled(vectors: Any, codes: Indices, how: str, seed: int) -> tuple[Any, Indices]:
    """SMOTE takes fewer neighbours in a small class, and copies a lone row."""
    choose("resampling", how, dict.fromkeys(RESAMPLERS))
    if how == "none":
        return vectors, codes
    from imblearn import over_sampling, under_sampling

    rarest = np.unique(codes, return_counts=True)[1].min()
    parts = min(-(-len(codes) // _SMOTE_ROWS), rarest // (_SMOTE_NEIGHBOURS + 1)) or 1
    if how == "under":
        return under_sampling.RandomUnderSampler(random_state=seed).fit_resample(vectors, codes)
    if how == "over" or rarest == 1:
        return over_sampling.RandomOverSampler(random_state=seed).fit_resample(vectors, codes)
    smote = over_sampling.SMOTE(k_neighbors=min(_SMOTE_NEIGHBOURS, rarest - 1), random_state=seed)
    if parts == 1:
        return smote.fit_resample(vectors, codes)
    made = [smote.fit_resample(vectors[rows], codes[rows]) for _, rows in folds(codes, parts, seed)]
    stack = sparse.vstack if sparse.issparse(vectors) else np.vstack
    return stack([rows for rows, _ in made]), np.concatenate([labels for _, labels in made])


def _as_columns(values: Floats) -> Floats:
    values = values.reshape(len(values), -1)
    return np.hstack([-values, values]) if values.shape[1] == 1 else values


@dataclass(frozen=True, eq=False)
class Linear:
    weights: Floats
    offsets: Floats

    def decide(self, vectors: Any) -> Floats:
        return _as_columns(vectors @ self.weights.T + self.offsets)


@dataclass(frozen=True, eq=False)
class Forest:
    """All the trees' nodes in one list. A leaf is its own child."""

    columns: Indices
    roots: Indices
    children: Indices
    tested: Indices
    thresholds: Floats
    votes: Floats

    @classmethod
    def of(cls, model: Any, columns: Indices) -> "Forest":
        trees = [tree.tree_ for tree in model.estimators_]
        roots = bounds_of(np.array([tree.node_count for tree in trees]))[:-1]
        pairs = [np.column_stack([tree.children_left, tree.children_right]) for tree in trees]
        children = [
            root + np.where(own < 0, np.arange(len(own))[:, None], own)
            for root, own in zip(roots, pairs, strict=True)
        ]
        tested, thresholds, votes = (
            np.concatenate([getattr(tree, name) for tree in trees])
            for name in ("feature", "threshold", "value")
        )
        return cls(
            columns, roots, np.vstack(children), tested.clip(0), thresholds, votes[:, 0].astype(np.float32)
        )

    def decide(self, vectors: Any) -> Floats:
        found = []
        for part in blocks(vectors.shape[0], len(self.columns) // 8):
            rows = vectors[part][:, self.columns]
            rows = (rows.toarray() if sparse.issparse(rows) else rows).astype(np.float32)
            nodes = np.tile(self.roots, len(rows))
            moving = np.arange(len(nodes))
            while len(moving):
                at = nodes[moving]
                nodes[moving] = self.children[
                    at,
                    (rows[moving // len(self.roots), self.tested[at]] > self.thresholds[at]).astype(np.intp),
                ]
                moving = moving[nodes[moving] > at]
            found.append(self.votes[nodes].reshape(len(rows), len(self.roots), -1).mean(axis=1))
        return np.log(np.vstack(found) + 0.02)


@dataclass(frozen=True, eq=False)
class Wrapped:
    """Any scikit-learn classifier."""

    model: Any

    def decide(self, vectors: Any) -> Floats:
        if hasattr(self.model, "predict_proba"):
            return np.log(self.model.predict_proba(_suited(self.model, vectors)) + 0.005)
        if hasattr(self.model, "decision_function"):
            return _as_columns(self.model.decision_function(_suited(self.model, vectors)))
        return (self.model.predict(_suited(self.model, vectors))[:, None] == self.model.classes_).astype(
            float
        )


Member = Linear | Forest | Wrapped


def _suited(model: Any, vectors: Any) -> Any:
    return (
        vectors.toarray()
        if sparse.issparse(vectors) and not model.__sklearn_tags__().input_tags.sparse
        else vectors
    )


def _linear(models: list[Any]) -> Linear:
    return Linear(
        np.vstack([model.coef_ for model in models], dtype=np.float32),
        np.concatenate([model.intercept_ for model in models]),
    )


def train_members(vectors: Any, codes: Indices, extra: dict[str, Any], seed: int) -> dict[str, Member]:
    is_text = sparse.issparse(vectors)
    # Rows of counts are longer than rows of TF-IDF, and want the same restraint.
    cost = vectors.shape[0] / max(float((vectors.data**2).sum() if is_text else (vectors**2).sum()), 1e-9)
    columns = np.arange(vectors.shape[1])
    if is_text:
        columns = np.sort(
            np.argsort(-np.nan_to_num(chi2(vectors, codes)[0]), kind="stable")[:_FOREST_COLUMNS]
        )
        bayes = MultinomialNB(alpha=0.2).fit(vectors, codes)
    forest = RandomForestClassifier(
        _TREES,
        criterion="entropy",
        min_samples_leaf=2,
        max_features="log2",
        max_samples=min(len(codes), _TREE_ROWS),
        random_state=seed,
    )
    logistic = LogisticRegression(
        C=4 * cost, solver="liblinear", dual=True, tol=0.1, max_iter=30, random_state=seed
    )
    perceptron = SGDClassifier(
        "perceptron",
        penalty=None,
        learning_rate="constant",
        eta0=1,
        average=True,
        max_iter=3,
        tol=None,
        random_state=seed,
    )
    weighted, telling = by_telling(vectors, codes) if is_text else (vectors, 1)
    with capped_solvers():
        svm = LinearSVC(C=0.25 * cost, dual=True, tol=0.1, max_iter=30, random_state=seed).fit(
            weighted, codes
        )
        return {
            "logistic": _linear(OneVsRestClassifier(logistic).fit(vectors, codes).estimators_),
            "bayes": Linear(bayes.feature_log_prob_.astype(np.float32), bayes.class_log_prior_)
            if is_text
            else Wrapped(GaussianNB().fit(vectors, codes)),
            "perceptron": _linear([perceptron.fit(vectors, codes)]),
            "forest": Forest.of(forest.fit(vectors[:, columns], codes), columns),
            "svm": Linear((svm.coef_ * telling).astype(np.float32), svm.intercept_),
            **{
                name: Wrapped(clone(model).fit(_suited(model, vectors), codes))
                for name, model in extra.items()
            },
        }


def calibrator(decisions: Floats, codes: Indices) -> Linear:
    """From out-of-fold decisions on real rows to the logits of true probabilities."""
    centred = np.eye(decisions.shape[1]) - 1 / decisions.shape[1]
    scale = centred / ((decisions @ centred).std() + 1e-9)
    with capped_solvers():
        model = LogisticRegression(C=10).fit(decisions @ scale, codes)
    halved = 2 if len(model.coef_) == 1 else 1
    return Linear(model.coef_ @ scale / halved, model.intercept_ / halved)
