"""Detectors by name. Each gives one score for each row, and higher is more unusual."""

from collections.abc import Callable
from typing import Any

import numpy as np

from segmentanomaly.detectors import subspaces
from segmentanomaly.detectors.angles import exact_abof
from segmentanomaly.detectors.gaps import oof
from segmentanomaly.detectors.names import DETECTORS, FROM_ONE_SEARCH
from segmentanomaly.detectors.neighbourhood import FEWEST_K, Neighbourhood, settled_k
from segmentanomaly.detectors.points import Floats, Points, dense
from segmentanomaly.detectors.robust import pcout, stahel_donoho
from segmentanomaly.detectors.unification import unify
from segmentanomaly.errors import choose

_FEW_COLUMNS = 8
_OF_DISTINCT: dict[str, Callable[[Neighbourhood], Floats]] = {
    "knn": lambda near: near.knn,
    "knn_weight": lambda near: near.knn_weight,
    "lof": lambda near: near.lof,
    "ldof": lambda near: near.ldof,
    "inflo": lambda near: near.inflo(),
    "fastabod": lambda near: -np.log(near.abof()),
    "odin": lambda near: -near.occurrences / near.k,
    "antihub": lambda near: 1 / (near.occurrences + 1),
    "antihub2": lambda near: near.antihub2(),
}


def from_neighbourhood(name: str, near: Neighbourhood, known: dict[str, Floats] | None = None) -> Floats:
    if name == "combined":
        return np.mean(
            [
                unify(known[part] if known else from_neighbourhood(part, near), part)
                for part in ("knn", "fastabod", "inflo")
            ],
            axis=0,
        )
    return _OF_DISTINCT[name](near)[near.points.places]


def oof_from(near: Neighbourhood, seed: int) -> Floats:
    """OOF needs only each row's nearest distance, which any search has found."""
    return oof(near.points, near.lists.closest, seed)[near.points.places]


def score_all(
    X: Any, n_neighbors: int | None = None, *, metric: str = "euclidean", seed: int = 0
) -> dict[str, Floats]:
    """Every detector that one neighbour search feeds, and OOF. One that needs a larger k is left out.

    >>> score_all([[0], [2], [3], [9]], n_neighbors=1)["knn"].tolist()
    [2.0, 1.0, 1.0, 6.0]
    """
    points = Points.of(X, metric)
    near = Neighbourhood(
        points, settled_k(n_neighbors, len(points.places), "knn" if n_neighbors is not None else "fastabod")
    )
    scores: dict[str, Floats] = {}
    for name in FROM_ONE_SEARCH:
        if near.k >= FEWEST_K.get(name, 1):
            scores[name] = from_neighbourhood(name, near, scores)
    return scores | {"oof": oof_from(near, seed)}


def leading_components(matrix: Any, seed: int) -> Floats:
    """For a detector that needs a few dense columns."""
    from sklearn.utils.extmath import randomized_svd

    return matrix @ randomized_svd(matrix, min(_FEW_COLUMNS, *matrix.shape), random_state=seed)[2].T


def scores_by(
    name: str, matrix: Any, *, k: int | None = None, metric: str = "euclidean", seed: int = 0
) -> Floats:
    choose("detector", name, dict.fromkeys(DETECTORS))
    if metric == "pearson":
        matrix = dense(matrix) - dense(matrix).mean(axis=1, keepdims=True)
        metric = "cosine"
    if name in ("pcout", "sdedist"):
        return pcout(dense(matrix)).scores if name == "pcout" else stahel_donoho(dense(matrix), seed)
    if name == "outres" and matrix.shape[1] > subspaces.OUTRES_COLUMNS:
        matrix = leading_components(matrix, seed)
    points = Points.of(matrix, metric)
    k = settled_k(k, len(points.places), name)
    if name in FROM_ONE_SEARCH:
        return from_neighbourhood(name, Neighbourhood(points, k))
    if name == "outres":
        return -np.log(subspaces.outres(points.rows[points.places], metric))
    if name == "subspace_lof":
        return subspaces.subspace_lof(points, k, 0.1, 10, seed)[points.places]
    return (oof(points, seed=seed) if name == "oof" else -np.log(exact_abof(points)))[points.places]
