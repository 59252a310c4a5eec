import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from segmentanomaly import InputError, feature_table, rank
from segmentanomaly.features import count
from segmentanomaly.scorers.registry import METHODS
from segmentanomaly.text.segments import as_given

DISTANCES = {"cityblock": "cityblock", "euclidean": "euclidean", "cosine": "cosine", "pearson": "correlation"}
GUTHRIES = ["txtcompdist", "meancomp", "clustdist", "sdedist", "pcout"]


@pytest.fixture(scope="module")
def paragraphs(examples):
    """The sixth is by another hand."""
    return (examples / "essay.txt").read_text().strip().split("\n\n")[1:]


@pytest.mark.parametrize("method", ["auto", "style", "topic", *GUTHRIES, "knn", "lof"])
def test_the_odd_paragraph_ranks_first(paragraphs, method):
    assert rank(paragraphs, method).order[0] == 5


@pytest.mark.parametrize("method", METHODS)
def test_every_method_scores_every_segment(paragraphs, method):
    scores = rank(paragraphs, method).scores

    assert scores.shape == (len(paragraphs),)
    assert np.isfinite(scores).all()


@pytest.mark.parametrize("method", ["auto", "style", "topic", *GUTHRIES])
def test_one_odd_segment_among_copies_ranks_first(paragraphs, method):
    assert rank([paragraphs[0]] * 9 + [paragraphs[5]], method).order[0] == 9


def test_subtracted_counts_equal_a_recount_of_the_complement(paragraphs):
    counts = count(as_given(paragraphs))
    recount = feature_table([paragraphs[2], "\n\n".join(paragraphs[:2] + paragraphs[3:])])
    pooled = [place for place, name in enumerate(counts.names) if "distinct" not in name]

    np.testing.assert_allclose(counts.complements()[2, pooled], recount.values[1, pooled])
    np.testing.assert_allclose(counts.list_distances()[2], recount.values[0, len(counts.names) :])


@pytest.mark.parametrize("distance", DISTANCES)
def test_clustdist_and_meancomp_match_scipy(paragraphs, distance):
    rows, options = (
        feature_table(paragraphs, groups=["surface"]).values,
        {"groups": ["surface"], "scale": False},
    )
    others = (rows.sum(axis=0) - rows) / (len(rows) - 1)

    expected = cdist(rows, rows, DISTANCES[distance]).sum(axis=1) / (len(rows) - 1)
    np.testing.assert_allclose(rank(paragraphs, "clustdist", distance=distance, **options).scores, expected)
    expected = cdist(rows, others, DISTANCES[distance]).diagonal()
    np.testing.assert_allclose(rank(paragraphs, "meancomp", distance=distance, **options).scores, expected)


@pytest.mark.parametrize("method", ["auto", "txtcompdist"])
def test_order_plays_no_part(paragraphs, method):
    np.testing.assert_allclose(rank(paragraphs[::-1], method).scores[::-1], rank(paragraphs, method).scores)


@given(
    st.lists(st.text(max_size=30), min_size=3, max_size=6),
    st.sampled_from(["auto", "topic", *GUTHRIES, "lof"]),
)
def test_scores_are_finite_whatever_the_text(texts, method):
    assert np.isfinite(rank(texts, method).scores).all()


@pytest.mark.parametrize(
    ("segments", "method", "message"),
    [
        (["a", "b"], "auto", "at least 3"),
        (["a", "b", "c"], "best", "Unknown method"),
        ("abc", "auto", "list of strings"),
    ],
)
def test_bad_input(segments, method, message):
    with pytest.raises(InputError, match=message):
        rank(segments, method)
