"""Against ELKI, R, scikit-learn and definitions written out as loops."""

import csv
from itertools import combinations

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import LocalOutlierFactor, NearestNeighbors

from segmentanomaly import detectors as d

METRICS = ["euclidean", "cityblock", "cosine"]
ELKI = {
    "knn": lambda k, options: d.KNN(k),
    "knn_weight": lambda k, options: d.KNN(k, method="weight"),
    "lof": lambda k, options: d.LOF(k),
    "ldof": lambda k, options: d.LDOF(k),
    "inflo": lambda k, options: d.INFLO(k, m=float(options[2:])),
    "odin": lambda k, options: d.ODIN(k),
    "fast_abod": lambda k, options: d.FastABOD(k),
    "abod": lambda k, options: d.ABOD(kernel="quadratic"),
}


@pytest.mark.parametrize("case", range(10))
def test_matches_elki(data, case):
    row = list(csv.DictReader((data / "reference/elki-expected.csv").read_text().splitlines()))[case]
    lines = [
        line.split()
        for line in (data / "reference" / row["file"]).read_text().splitlines()
        if line and line[0] != "#"
    ]
    X = np.array([line[:-1] for line in lines], float)
    fitted = ELKI[row["detector"]](int(row["k"] or 0), row["options"]).fit(X)

    assert roc_auc_score([line[-1] == "Noise" for line in lines], fitted.scores_) == pytest.approx(
        float(row["auc"]), abs=1e-4
    )
    raw = fitted.raw_scores_ if row["outlying"] == "low" else fitted.scores_
    assert raw[int(row["row"]) - 1] == pytest.approx(float(row["row_score"]), rel=1e-4)


@pytest.mark.parametrize("shape", ["51x30", "51x100", "200x10"])
def test_pcout_matches_r(data, shape):
    X, expected = (
        np.genfromtxt(data / f"reference/pcout-{shape}-{part}.csv", delimiter=",")
        for part in ("input", "expected")
    )
    X, expected = (table[~np.isnan(table).all(axis=1)] for table in (X, expected))
    found = d.PCOut().fit(X).details_
    parts = [found.final, found.location, found.scatter, found.location_distances, found.scatter_distances]

    np.testing.assert_allclose(np.column_stack(parts), expected[:, -5:], atol=1e-8, rtol=0)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("shape", [(150, 5), (1200, 40)])
def test_matches_scikit_learn(metric, shape):
    X, new = np.split(np.random.default_rng(0).normal(size=(shape[0] + 9, shape[1])), [shape[0]])
    theirs = LocalOutlierFactor(7, metric=metric, novelty=True).fit(X)
    index = NearestNeighbors(n_neighbors=7, metric=metric).fit(X)
    lof, knn = d.LOF(7, metric=metric).fit(X), d.KNN(7, metric=metric).fit(X)

    np.testing.assert_allclose(lof.scores_, -theirs.negative_outlier_factor_, rtol=1e-6)
    np.testing.assert_allclose(lof.score_new(new), -theirs.score_samples(new), rtol=1e-6)
    np.testing.assert_allclose(knn.scores_, index.kneighbors()[0][:, -1])
    np.testing.assert_allclose(knn.score_new(new), index.kneighbors(new)[0][:, -1])


@pytest.mark.parametrize("metric", METRICS)
def test_sparse_input_scores_as_dense_input_does(metric):
    X = sparse.random_array((60, 12), density=0.6, rng=1).tocsr()
    dense = d.score_all(X.toarray(), 5, metric=metric)

    for name, scores in d.score_all(X, 5, metric=metric).items():
        np.testing.assert_allclose(scores, dense[name], rtol=1e-6, atol=1e-9, err_msg=name)


def test_ties_and_copies_count_as_the_definitions_say():
    X, k = np.random.default_rng(2).integers(0, 5, (70, 2)).astype(float), 4
    distances = cdist(X, X) + np.diag(np.full(len(X), np.inf))
    ranked = np.sort(distances)
    inside = distances <= ranked[:, k - 1 : k]
    scores = d.score_all(X, k)

    np.testing.assert_allclose(scores["knn"], ranked[:, k - 1])
    np.testing.assert_allclose(scores["knn_weight"], ranked[:, :k].sum(axis=1))
    np.testing.assert_allclose(scores["antihub"], 1 / (inside.sum(axis=0) + 1))
    counts = inside.sum(axis=0)
    blends = [(100 - a) * counts + a * (inside @ counts) for a in range(101)]
    best = max(blends, key=lambda blend: len(set(np.sort(blend)[:7])))
    np.testing.assert_allclose(scores["antihub2"], 1 / (best / 100 + 1))


def test_abod_equals_the_loop_over_pairs():
    X = np.random.default_rng(3).normal(size=(9, 3))
    expected = []
    for i in range(len(X)):
        pairs = list(combinations(np.delete(X, i, axis=0) - X[i], 2))
        values = np.array([a @ b / (a @ a * (b @ b)) for a, b in pairs])
        weights = np.array([(a @ a * (b @ b)) ** -0.5 for a, b in pairs])
        expected.append(np.cov(values, aweights=weights, ddof=0))

    np.testing.assert_allclose(d.ABOD().fit(X).raw_scores_, expected)
    np.testing.assert_allclose(d.FastABOD(8).fit(X).raw_scores_, expected)


def test_oof_of_the_worked_example():
    np.testing.assert_allclose(d.OOF().fit([[0], [1], [3], [10]]).scores_, [1, 1, 5 / 3, 6])


def test_oof_from_sampled_viewpoints_still_finds_the_outlier():
    X = np.vstack([np.random.default_rng(0).normal(size=(6000, 3)), [[9, 9, 9]]])

    assert d.OOF().fit(X).scores_.argmax() == 6000


def test_unified_scores_by_hand():
    # Less 1 they are 0, 0, 0 and 4: mean 1 and deviation √3, so the last is erf(3 / √6).
    np.testing.assert_allclose(d.unify([0.9, 1, 1, 5], "lof"), [0, 0, 0, 0.916735], atol=1e-6)
    np.testing.assert_allclose(d.unify([1, 2, 5], scaling="minmax"), [0, 0.25, 1])
    # Mean and deviation 1 give the exponential distribution.
    np.testing.assert_allclose(d.unify([0, 2], scaling="gamma"), [0, 1 - np.exp(-1)])
    assert not d.unify([3, 3, 3]).any()


def test_outres_finds_a_row_that_is_odd_in_two_columns_only():
    random = np.random.default_rng(0)
    along = random.choice([0.15, 0.85], 300)
    X = np.column_stack(
        [along + random.normal(0, 0.03, 300), along + random.normal(0, 0.03, 300), random.random(300)]
    )
    X[0, :2] = 0.15, 0.45

    assert d.OUTRES().fit(X).scores_.argmax() == 0
