import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.utils.estimator_checks import check_estimator

from segmentanomaly import InputError
from segmentanomaly import detectors as d
from segmentanomaly.detectors.names import DETECTORS
from segmentanomaly.detectors.registry import scores_by


def column(*values):
    return np.array(values, float)[:, None]


def test_lof_is_not_blinded_by_copies():
    scores = d.LOF(3).fit(column(*[2] * 6, 2.1, 2.25, 2.45, 2.7, 3, 40)).scores_

    assert scores.argmax() == 11
    assert set(scores[:6]) == {1}


def test_abod_is_finite_on_copies():
    scores = d.ABOD(3).fit([[1, 1]] * 4 + [[1, 2], [2, 1], [2, 3], [9, 9]]).scores_

    assert np.isfinite(scores).all()
    assert scores.argmax() == 7


def test_a_fitted_row_is_not_its_own_neighbour():
    fitted = d.KNN(1).fit(column(0, 2, 3, 9))

    assert fitted.scores_.tolist() == [2, 1, 1, 6]
    assert fitted.score_new(column(9, 5)).tolist() == [0, 2]


def test_equal_scores_are_flagged_alike():
    assert np.flatnonzero(d.LOF(2).fit(column(*range(8), 30, -23)).top(1)).tolist() == [8, 9]


def test_the_default_k_suits_a_small_table_and_an_impossible_one_is_refused():
    assert d.LOF().fit(column(0, 2, 3, 9, 50)).scores_.argmax() == 4
    with pytest.raises(InputError, match="k = 20 is impossible"):
        d.LOF(20).fit(column(0, 2, 3, 9, 50))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("name", [name for name in d.__all__ if name[0].isupper()])
def test_passes_the_checks_of_scikit_learn(name):
    assert all(check["status"] != "failed" for check in check_estimator(getattr(d, name)()))


@given(
    arrays(
        float,
        st.tuples(st.integers(3, 25), st.integers(1, 3)),
        elements=st.integers(-4, 4).map(lambda n: n / 2),
    ),
    st.sampled_from(["euclidean", "cityblock", "cosine"]),
    st.randoms(),
)
def test_shuffling_rows_only_shuffles_the_scores(X, metric, random):
    order = random.sample(range(len(X)), len(X))
    for name in set(DETECTORS) - {"pcout", "sdedist"}:
        scores = scores_by(name, X, metric=metric)

        assert np.isfinite(scores).all(), name
        np.testing.assert_allclose(
            scores_by(name, X[order], metric=metric), scores[order], rtol=1e-6, atol=1e-6, err_msg=name
        )
