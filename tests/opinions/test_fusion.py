import json
import zipfile

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from segmentanomaly import InputError
from segmentanomaly.opinions import FusionClassifier, fuse
from segmentanomaly.opinions.fusion import combining
from segmentanomaly.opinions.fusion.members import Forest, resampled
from segmentanomaly.opinions.labelled import folds

NOISE = np.random.default_rng(0).normal(size=(1400, 20))


def test_diversity_and_precision_by_hand():
    confidences = np.array([[0.9, 0.5, 0.1], [0.2, 0.3, 0.7]])[..., None]

    # The curves are 1, 0.5, 0 and 1, 0.2, 0.
    assert combining.diversity(confidences)[0, 1, 0] == pytest.approx(np.sqrt(0.3**2 / 3))
    assert combining.precision(
        np.array([[0.9, 0.1], [0.8, 0.2], [0.3, 0.7]]), np.array([0, 1, 0])
    ).tolist() == [0.5, 0]


def test_the_stored_forest_equals_scikit_learns():
    model = RandomForestClassifier(5, random_state=0).fit(NOISE[:200], NOISE[:200, 0] > 0)

    np.testing.assert_allclose(
        np.exp(Forest.of(model, np.arange(20)).decide(NOISE)) - 0.02, model.predict_proba(NOISE), atol=1e-6
    )


def test_smote_makes_do_with_four_rare_rows_but_one_is_named():
    assert np.bincount(resampled(NOISE[:44], np.repeat([0, 1], [40, 4]), "smote", 0)[1]).tolist() == [40, 40]
    assert FusionClassifier().fit(NOISE[:44], ["usual"] * 40 + ["rare"] * 4).classes_.tolist() == [
        "rare",
        "usual",
    ]
    with pytest.raises(InputError, match="'rare' has only 1"):
        FusionClassifier().fit(NOISE[:41], ["usual"] * 40 + ["rare"])


def test_noise_stays_noise_and_probabilities_are_calibrated():
    model = FusionClassifier(extra={"knn": KNeighborsClassifier()}).fit(NOISE[:400], np.arange(400) < 40)
    chances = model.predict_proba(NOISE[400:])[:, 1]

    assert model.out_of_fold_f1_ < 0.6
    assert roc_auc_score(np.arange(1000) < 100, chances) == pytest.approx(0.5, abs=0.1)
    assert chances.mean() == pytest.approx(0.1, abs=0.03)


def test_a_group_stays_in_one_fold():
    groups = np.arange(60) // 4
    for train, held in folds(groups % 2, 5, 0, groups):
        assert not set(groups[train]) & set(groups[held])


def test_it_is_a_scikit_learn_classifier(comments):
    assert cross_val_score(FusionClassifier(), comments.text, comments.label, cv=2).min() > 0.9


def test_a_saved_model_predicts_alike_whatever_the_batch(comments, tmp_path):
    model = FusionClassifier(extra={"rbf": SVC()}).fit(comments.text, comments.label)
    model.save(path := tmp_path / "model")
    loaded = FusionClassifier.load(path)

    np.testing.assert_array_equal(loaded.predict_proba(comments.text), model.predict_proba(comments.text))
    assert loaded.predict(["The cable is awful."]).tolist() == ["negative"]
    np.testing.assert_allclose(
        loaded.predict_proba(comments.text[:1]), model.predict_proba(comments.text)[:1], rtol=1e-5
    )


def test_a_foreign_or_later_file_is_refused(tmp_path):
    (path := tmp_path / "model").write_bytes(b"\x80\x04cos\nsystem\n.")
    with pytest.raises(InputError, match="not a model"):
        FusionClassifier.load(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("model.json", json.dumps({"format": "segmentanomaly.model", "version": 99}))
    with pytest.raises(InputError, match="later release"):
        FusionClassifier.load(path)


def test_the_analysis_has_every_combination_and_plot(comments):
    result = fuse(comments, workers=1)

    assert [len(each.systems) for each in result.analyses] == [5 + 26 * 2 * 3] * 2
    assert result.training_rows + result.test_rows == 200
    assert result._repr_html_().count("&lt;svg") == 6


def test_a_large_table_is_balanced_in_parts():
    codes = (np.arange(40_000) % 8 == 0).astype(int)
    rows = np.random.default_rng(0).random((40_000, 2)) + 10 * codes[:, None]

    made, labels = resampled(rows, codes, "smote", 0)

    assert np.bincount(labels).tolist() == [35_000, 35_000]
    assert ((made[:, 0] >= 10) == labels).all()
