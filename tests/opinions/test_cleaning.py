import csv

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.utils.class_weight import compute_sample_weight

from segmentanomaly import InputError
from segmentanomaly.opinions import clean, label_noise, sweep
from segmentanomaly.opinions.cleaning import ridge
from segmentanomaly.opinions.labelled import folds
from segmentanomaly.opinions.vectors import Vectoriser, by_telling

FLIPPED = list(range(20, 201, 20))


def test_vectors_match_scikit_learn(comments):
    texts = comments.text.str.replace(".", "")
    ours = Vectoriser().fit_transform(texts)
    theirs = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit_transform(texts)

    np.testing.assert_allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray(), atol=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_ridge_in_all_folds_at_once_matches_scikit_learn(comments, classes):
    vectors = Vectoriser().fit_transform(comments.text)
    codes = np.minimum(np.arange(len(comments)) % 5, classes - 1)
    splits = folds(codes, 3, seed=0)

    ours = ridge.out_of_fold(vectors, codes, classes, splits, tolerance=1e-6)

    for train, held in splits:
        own, weights = by_telling(vectors[train], codes[train])
        balance = compute_sample_weight("balanced", codes[train])
        theirs = Ridge(ridge.PENALTY).fit(own.toarray(), np.eye(classes)[codes[train]], balance)
        np.testing.assert_allclose(ours[held], theirs.predict(vectors[held].toarray() * weights), atol=2e-3)


def test_a_task_that_is_merely_hard_loses_few_rows():
    """Each word leans to a class, and the label is drawn with the odds that the words give."""
    random = np.random.default_rng(0)
    words = random.integers(300, size=(2_000, 6))
    log_odds = random.normal(0, 0.7, 300)[words].sum(axis=1)
    labels = random.random(2_000) < 1 / (1 + np.exp(-log_odds))
    texts = [" ".join(f"w{word}" for word in row) for row in words]

    result = clean(pd.DataFrame({"text": texts, "label": labels}))

    assert (result.scores > 0.9).sum() > 100
    assert len(result.removed) < 20


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("copies", [1, 3])
def test_most_plain_mistakes_go_and_nothing_else_however_often_copied(comments, seed, copies):
    removed = clean(pd.concat([comments] * copies), seed=seed).removed

    assert set(removed) <= {row + 200 * copy for copy in range(copies) for row in FLIPPED}
    assert len(removed) >= 8 * copies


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
    with pytest.raises(InputError, match="nothing to learn"):
        label_noise(["alpha", "beta"], ["a", "b"])
    with pytest.raises(InputError, match="no label column"):
        clean(comments[["text"]])
