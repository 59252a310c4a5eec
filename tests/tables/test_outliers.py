import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from segmentanomaly import InputError, limits, outliers


@pytest.fixture(scope="module")
def frame():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(600, 3)).round(2), columns=list("abc"))
    frame.loc[[7, 300], "b"] = 14, -12
    return frame.assign(odd=frame.index.isin([7, 300, 5]).astype(int))


def test_names_the_row_and_its_column(examples):
    result = outliers(examples / "grades.csv")

    assert (result.top[0].id, result.isolated_rows) == ("s042", (42,))
    assert result.top[0].reasons[0].startswith("exam is 96")


@pytest.mark.parametrize("columns", [1, 2, 10])
def test_uniform_points_have_nothing_unusual(columns):
    assert outliers(pd.DataFrame(np.random.default_rng(0).random((100, columns)))).isolated_rows == ()


def test_labels_are_not_a_feature_and_give_accuracy(frame):
    result = outliers(frame, labels="odd")
    own = result.accuracy[0]

    assert np.array_equal(result.scores, outliers(frame, ignore=["odd"]).scores)
    assert own.auc == pytest.approx(roc_auc_score(frame.odd, result.scores))
    assert (own.precision_at_n, own.false_positive_rate) == pytest.approx((2 / 3, 1 / 597))


@pytest.mark.parametrize("method", ["lof", "inflo", "antihub2", "combined"])
def test_exact_partitions_equal_one_process(frame, method):
    result = outliers(frame, method, partitions=3)

    assert np.array_equal(result.scores, outliers(frame, method).scores)
    assert [part.rows for part in result.partitions] == [200, 200, 200, 600]
    assert result.partitions[-1].columns["b"]["max"] == 14


@pytest.mark.parametrize("method", ["knn", "lof"])
def test_local_mode_rescores_its_candidates_among_all_rows(frame, method):
    rows = [
        [found.row for found in outliers(frame, method, ignore=["odd"], top=5, mode=mode).top]
        for mode in ("local", "exact")
    ]

    assert rows[0] == rows[1]


def test_missing_values_are_reported_and_no_row_is_dropped(frame):
    result = outliers(frame.assign(a=frame.a.mask(frame.index < 4)))

    assert len(result.scores) == 600
    assert "a (4)" in result.notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"k": 600}, "impossible"), ({"labels": "z"}, "no column 'z'"), ({"labels": "a"}, "two values")],
)
def test_bad_options(frame, options, message):
    with pytest.raises(InputError, match=message):
        outliers(frame, **options)


def test_a_stray_word_among_numbers_names_its_row(frame):
    with pytest.raises(InputError, match=r"Row 3 .* 'ten'"):
        outliers(frame.assign(a=frame.a.astype(object).mask(frame.index == 2, "ten")))


def test_oof_uses_the_search_that_was_made(monkeypatch):
    monkeypatch.delattr("segmentanomaly.detectors.gaps.nearest")

    result = outliers(pd.DataFrame({"a": [0, 1, 3, 10]}), "oof", scale=False)

    np.testing.assert_allclose(result.scores, [1, 1, 5 / 3, 6])


def test_a_wide_table_keeps_its_rows_and_columns_apart():
    wide = pd.DataFrame(np.zeros((4, 450))).add_prefix("v").assign(name=list("wxyz"))
    wide.loc[2, ["v3", "v440"]] = 3, 4

    top = outliers(wide, "knn", k=1, scale=False).top[0]

    assert (top.id, top.score) == ("y", 5)
    assert top.reasons[0].startswith("v440 is 4")


def test_too_many_cells_are_refused_before_the_columns_are_read(frame, monkeypatch):
    monkeypatch.setattr(limits, "MATRIX_CELLS", 600 * 4)
    assert len(outliers(frame.assign(id=range(600))).scores) == 600

    monkeypatch.delattr("segmentanomaly.tables.matrix._values")
    with pytest.raises(InputError, match="Too many cells in the table: 3,600,"):
        outliers(frame.assign(d=1, e=2))
