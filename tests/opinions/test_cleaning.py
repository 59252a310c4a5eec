import csv

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from segmentanomaly import InputError
from segmentanomaly.opinions import clean, label_noise, sweep
from segmentanomaly.opinions.vectors import Vectoriser

FLIPPED = list(range(20, 201, 20))


@pytest.fixture(scope="module")
def comments(examples):
    return pd.read_csv(examples / "comments.csv")


def test_vectors_match_scikit_learn(comments):
    texts = comments.text.str.replace(".", "")
    ours = Vectoriser().fit_transform(texts)
    theirs = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit_transform(texts)

    np.testing.assert_allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray(), atol=1e-5)


def test_the_flipped_labels_score_highest(comments):
    assert sorted(np.argsort(-label_noise(comments.text, comments.label))[:10] + 1) == FLIPPED


def test_the_kept_and_removed_files_part_the_table(run, examples, tmp_path):
    run(
        "clean",
        examples / "comments.csv",
        "--kept",
        tmp_path / "kept.csv",
        "--removed",
        tmp_path / "removed.csv",
    )
    whole, kept, removed = (
        list(csv.reader(path.read_text().splitlines()))
        for path in (examples / "comments.csv", tmp_path / "kept.csv", tmp_path / "removed.csv")
    )

    assert removed == [whole[row] for row in (0, *FLIPPED)]
    assert kept == [cells for row, cells in enumerate(whole) if row not in FLIPPED]


@pytest.mark.parametrize("method", ["lof", "subspace_lof", "pcout"])
def test_a_detector_removes_the_share_asked_for(comments, method):
    assert len(clean(comments, method, remove=0.06).removed) == 12
    assert clean(comments, method).removed == ()


def test_only_the_papers_protocol_reaches_the_impossible(comments):
    """One label in twenty is flipped, so no honest accuracy passes 95%."""
    honest, leaky = (sweep(comments, protocol=protocol, workers=1) for protocol in ("honest", "paper"))

    assert max(trial.accuracy for trial in honest.trials) == pytest.approx(0.95, abs=0.006)
    assert max(trial.accuracy for trial in leaky.trials) == 1
    assert (len(honest.trials), len(honest.chosen_levels)) == (2 * 4 * 6 + 4, 10)
    assert "Scores by class" in honest._repr_html_()


def test_bad_tables(comments):
    with pytest.raises(InputError, match="single class"):
        clean(comments.assign(label="positive"))
    with pytest.raises(InputError, match="no label column"):
        clean(comments[["text"]])
