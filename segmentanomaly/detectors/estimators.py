"""The detectors as scikit-learn estimators.

After `fit`, `scores_` has one score for each row, which leaves that row out of its own neighbours.
Higher is more unusual. Where a paper's own value is low for outliers, it is kept as `raw_scores_`.
"""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

from segmentanomaly.detectors import subspaces
from segmentanomaly.detectors.angles import exact_abof
from segmentanomaly.detectors.gaps import oof
from segmentanomaly.detectors.neighbourhood import Neighbourhood, lof_of, settled_k
from segmentanomaly.detectors.points import Floats, Points, dense, prepared
from segmentanomaly.detectors.registry import from_neighbourhood
from segmentanomaly.detectors.robust import pcout
from segmentanomaly.detectors.search import Lists, nearest
from segmentanomaly.detectors.unification import top, unify
from segmentanomaly.errors import choose

_DEGREES = {"linear": 1, "quadratic": 2}


class Detector(BaseEstimator):
    name: ClassVar[str]

    def fit(self, X: Any, y: Any = None) -> Self:
        """`X` is dense or sparse, of shape (rows, columns). `y` is ignored."""
        self.scores_ = self._score(
            validate_data(self, X, accept_sparse="csr", dtype=np.float64, ensure_min_samples=2)
        )
        return self

    def _score(self, X: Any) -> Floats:
        raise NotImplementedError

    def _low_is_outlying(self, raw: Floats) -> Floats:
        self.raw_scores_ = raw
        return -np.log(raw)

    def unified(self, scaling: str = "gaussian") -> Floats:
        """The scores between 0 and 1. `scaling` is "gaussian", "gamma" or "minmax"."""
        check_is_fitted(self)
        return unify(self.scores_, self.name, scaling)

    def top(self, count: int) -> NDArray[np.bool_]:
        """Which rows are among the `count` most unusual. Equal scores are treated alike."""
        check_is_fitted(self)
        return top(self.scores_, count)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class NeighbourDetector(Detector):
    """`n_neighbors` never counts the row itself. By default it is 20, or a third of a small table."""

    def __init__(self, n_neighbors: int | None = None, *, metric: str = "euclidean") -> None:
        self.n_neighbors = n_neighbors
        self.metric = metric

    def _search(self, X: Any) -> Neighbourhood:
        self.n_neighbors_ = settled_k(self.n_neighbors, X.shape[0], self.name)
        self._near = Neighbourhood(Points.of(X, self.metric), self.n_neighbors_)
        self.occurrences_ = self._near.occurrences[self._near.points.places]
        return self._near

    def _score(self, X: Any) -> Floats:
        return from_neighbourhood(self.name, self._search(X))

    def _lists_of(self, X: Any, k: int) -> Lists:
        rows = prepared(validate_data(self, X, accept_sparse="csr", reset=False), self.metric)
        return nearest(self._near.points.rows, self.metric, min(k, len(self._near.points)), new=rows)


class KNN(NeighbourDetector):
    """The distance to the k-th nearest row (Ramaswamy et al. 2000).

    With `method="weight"`, the sum of the k distances (Angiulli and Pizzuti 2002).
    """

    name = "knn"

    def __init__(
        self, n_neighbors: int | None = None, *, method: str = "kth", metric: str = "euclidean"
    ) -> None:
        super().__init__(n_neighbors, metric=metric)
        self.method = method

    def _score(self, X: Any) -> Floats:
        return from_neighbourhood(
            choose("method", self.method, {"kth": "knn", "weight": "knn_weight"}), self._search(X)
        )

    def score_new(self, X: Any) -> Floats:
        """Score other rows against the fitted ones."""
        check_is_fitted(self)
        k = self.n_neighbors_
        lists = self._lists_of(X, k)
        copies = np.minimum(self._near.points.copies[lists.members], k)
        firsts = np.cumulative_sum(copies, include_initial=True)[lists.bounds[:-1]]
        distances = np.repeat(lists.distances, copies)[firsts[:, None] + np.arange(k)]
        return distances[:, -1] if self.method == "kth" else distances.sum(axis=1)


class LOF(NeighbourDetector):
    """The local outlier factor (Breunig et al. 2000). Inliers are near 1."""

    name = "lof"

    def score_new(self, X: Any) -> Floats:
        """Score other rows against the fitted ones."""
        check_is_fitted(self)
        return lof_of(
            self._lists_of(X, max(self._near.distinct_k, 1)), self._near.lists.reach, self._near.spreads
        )


class LDOF(NeighbourDetector):
    """The local distance-based outlier factor (Zhang, Hutter and Jin 2009)."""

    name = "ldof"


class INFLO(NeighbourDetector):
    """Influenced outlierness (Jin et al. 2006). `m` is the threshold for pruning, or None for none."""

    name = "inflo"

    def __init__(
        self, n_neighbors: int | None = None, *, m: float | None = 1.0, metric: str = "euclidean"
    ) -> None:
        super().__init__(n_neighbors, metric=metric)
        self.m = m

    def _score(self, X: Any) -> Floats:
        return self._search(X).inflo(self.m)[self._near.points.places]


class FastABOD(NeighbourDetector):
    """ABOD on the pairs among a row's neighbours. The score is minus the logarithm of the factor."""

    name = "fastabod"

    def __init__(
        self, n_neighbors: int | None = None, *, kernel: str = "linear", metric: str = "euclidean"
    ) -> None:
        super().__init__(n_neighbors, metric=metric)
        self.kernel = kernel

    def _score(self, X: Any) -> Floats:
        return self._low_is_outlying(
            self._search(X).abof(choose("kernel", self.kernel, _DEGREES))[self._near.points.places]
        )


class ABOD(Detector):
    """The variance of angles to all pairs of rows (Kriegel et al. 2008), or with `n_neighbors`, FastABOD."""

    name = "abod"

    def __init__(
        self, n_neighbors: int | None = None, *, kernel: str = "linear", metric: str = "euclidean"
    ) -> None:
        self.n_neighbors = n_neighbors
        self.kernel = kernel
        self.metric = metric

    def _score(self, X: Any) -> Floats:
        if self.n_neighbors is not None:
            return self._low_is_outlying(FastABOD(**self.get_params()).fit(X).raw_scores_)
        points = Points.of(X, self.metric)
        return self._low_is_outlying(
            exact_abof(points, choose("kernel", self.kernel, _DEGREES))[points.places]
        )


class ODIN(NeighbourDetector):
    """Minus the number of rows that have this one as a neighbour, over k (Hautamäki et al. 2004)."""

    name = "odin"

    def _score(self, X: Any) -> Floats:
        self.raw_scores_ = -super()._score(X)
        return -self.raw_scores_


class AntiHub(NeighbourDetector):
    """One over one more than that number (Radovanović et al. 2015)."""

    name = "antihub"


class AntiHub2(NeighbourDetector):
    """AntiHub with its ties split by the neighbours' counts, to part the lowest `share` of rows best."""

    name = "antihub2"

    def __init__(
        self,
        n_neighbors: int | None = None,
        *,
        step: float = 0.01,
        share: float = 0.1,
        metric: str = "euclidean",
    ) -> None:
        super().__init__(n_neighbors, metric=metric)
        self.step = step
        self.share = share

    def _score(self, X: Any) -> Floats:
        return self._search(X).antihub2(self.step, self.share)[self._near.points.places]


class Combined(NeighbourDetector):
    """The mean of the unified kNN, FastABOD and INFLO scores (Gosavi and Wadne 2014)."""

    name = "combined"

    def top(self, count: int) -> NDArray[np.bool_]:
        """Those of the top that are in fewer than k rows' lists."""
        return super().top(count) & (self.occurrences_ < self.n_neighbors_)


class OOF(Detector):
    """Exact up to 5,000 distinct rows, and from a sample of viewpoints beyond (Buthong et al. 2013)."""

    name = "oof"

    def __init__(self, *, metric: str = "euclidean", random_state: int = 0) -> None:
        self.metric = metric
        self.random_state = random_state

    def _score(self, X: Any) -> Floats:
        points = Points.of(X, self.metric)
        return oof(points, seed=self.random_state)[points.places]


class OUTRES(Detector):
    """Low density in the subspaces that are not uniform (Müller et al. 2011). For a few columns."""

    name = "outres"

    def __init__(self, *, metric: str = "euclidean") -> None:
        self.metric = metric

    def _score(self, X: Any) -> Floats:
        return self._low_is_outlying(subspaces.outres(prepared(X, self.metric), self.metric))


class SubspaceLOF(Detector):
    """The mean LOF over random columns and a `subsample` of rows: a share, or a count."""

    name = "subspace_lof"

    def __init__(
        self,
        n_neighbors: int | None = None,
        *,
        subsample: float = 0.1,
        rounds: int = 10,
        metric: str = "euclidean",
        random_state: int = 0,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.subsample = subsample
        self.rounds = rounds
        self.metric = metric
        self.random_state = random_state

    def _score(self, X: Any) -> Floats:
        points = Points.of(X, self.metric)
        self.n_neighbors_ = settled_k(self.n_neighbors, X.shape[0])
        return subspaces.subspace_lof(
            points, self.n_neighbors_, self.subsample, self.rounds, self.random_state
        )[points.places]


class PCOut(Detector):
    """Filzmoser, Maronna and Werner (2008). `weights_` is R's `wfinal`, and `details_` has its parts."""

    name = "pcout"

    def _score(self, X: Any) -> Floats:
        self.details_ = pcout(dense(X))
        self.weights_ = self.details_.final
        return self.details_.scores
