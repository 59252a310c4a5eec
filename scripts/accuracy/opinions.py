"""Flipped labels, fusion and planted reviewers.

Arguments name the parts: labels, removal, fusion, folds, reviewers.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline, make_union

from scripts.common import peer_command, print_table, records, write_records
from segmentanomaly.opinions import Cube, FusionClassifier, clean, fuse, label_noise
from segmentanomaly.opinions.cleaning.noise import FOLDS
from segmentanomaly.opinions.labelled import folds
from segmentanomaly.tables.labels import auc

ROUNDS, PLANTED = 5, 100


def labels() -> None:
    rows, areas = records("test/movie_reviews"), []
    texts = [row["text"] for row in rows]
    truth = np.array([row["label"] == "pos" for row in rows])
    for seed in range(ROUNDS):
        flipped = np.random.default_rng(1_000 + seed).permutation(len(rows)) < len(rows) // 10
        given = (truth ^ flipped).astype(int)
        places = np.zeros(len(rows), int)
        for place, (_, held) in enumerate(folds(given, FOLDS, 0)):
            places[held] = place
        with tempfile.TemporaryDirectory() as folder:
            shared = (
                {"text": t, "label": g, "fold": p}
                for t, g, p in zip(texts, given.tolist(), places.tolist(), strict=True)
            )
            theirs = json.loads(
                subprocess.check_output(peer_command("clean", write_records(Path(folder, "rows"), shared)))
            )
        areas.append([auc(flipped, label_noise(texts, given)), auc(flipped, theirs)])
    spans = (f"{own.mean():.3f} ({own.min():.3f} to {own.max():.3f})" for own in np.transpose(areas))
    print_table(
        ["10% of labels flipped", "label_noise", "cleanlab"],
        [[f"AUC, mean and range of {ROUNDS} draws", *spans]],
    )


def removal() -> None:
    """What `clean` removes by default, on the odd rows, which played no part in setting it."""

    def row(name: str, column: str, share: float) -> list[str]:
        rows = records(f"test/{name}")[1::2]
        random = np.random.default_rng(0)
        classes, truth = np.unique([own[column] for own in rows], return_inverse=True)
        flipped = random.random(len(rows)) < share
        given = classes[(truth + flipped * random.integers(1, len(classes), len(rows))) % len(classes)]
        table = [
            {"text": own["text"], "label": label} for own, label in zip(rows, given.tolist(), strict=True)
        ]
        removed = np.isin(np.arange(len(rows)) + 1, clean(table).removed)
        found = f"{removed[flipped].mean():.1%}" if share else ""
        return [name, f"{share:.0%}", found, f"{removed[~flipped].mean():.1%}"]

    tables = (("movie_reviews", "label"), ("airline_tweets", "sentiment"))
    print_table(
        ["Table", "Flipped", "Flipped rows removed", "Other rows removed"],
        (row(*table, share) for table in tables for share in (0, 0.1)),
    )


def fusion() -> None:
    rows = (
        [
            each.weighting,
            f"{each.chosen.macro_f1:.3f}",
            f"{each.best_single.macro_f1:.3f}",
            "{:+.3f} ({:+.3f} to {:+.3f})".format(*each.gain),
        ]
        for each in fuse(records("test/airline_tweets")).analyses
    )
    print_table(["Weighting", "Fused macro-F1", "Best single member", "Gain"], rows)


def fusion_in_folds() -> None:
    """One test fifth is noisy, so each fifth is held out in turn, beside a strong single model."""
    rows = records("test/airline_tweets")
    texts = np.array([row["text"] for row in rows], object)
    truth = np.array([row["sentiment"] for row in rows])
    splits = folds(np.unique(truth, return_inverse=True)[1], 5, 0, texts)
    grams = make_union(
        *(
            TfidfVectorizer(analyzer=unit, ngram_range=sizes, min_df=2, sublinear_tf=True)
            for unit, sizes in (("word", (1, 2)), ("char_wb", (2, 5)))
        )
    )
    models = {
        "FusionClassifier": FusionClassifier(),
        "balanced logistic regression": make_pipeline(
            grams, LogisticRegression(C=3, class_weight="balanced", max_iter=300)
        ),
    }
    scores = {
        name: cross_val_score(model, texts, truth, cv=splits, scoring="f1_macro")
        for name, model in models.items()
    }
    print_table(
        ["Macro-F1 in five folds", "Mean", "Range"],
        ([name, f"{own.mean():.3f}", f"{own.min():.3f} to {own.max():.3f}"] for name, own in scores.items()),
    )


def reviewers() -> None:
    """Real brands are rated too well for a booster to show, so a weak brand is added to them."""
    draw = random.Random(0)
    real = [
        {key: row[key] for key in ("user", "product", "brand", "rating")}
        for row in records("test/product_reviews")
    ]
    weak = [f"weak {number}" for number in range(4)]
    rows = real + [
        {
            "user": f"peer {n}",
            "product": draw.choice(weak),
            "brand": "Weak",
            "rating": draw.choice([1, 2, 2, 3, 3, 4]),
        }
        for n in range(2_000)
    ]
    products = {
        brand: sorted({row["product"] for row in rows if row["brand"] == brand})
        for brand in ("Amazon", "Amazon Fire Tv", "Weak")
    }
    habits = {
        "attacks one brand": {"Amazon": [1, 1, 2]},
        "attacks one brand, and is fair to another": {"Amazon": [1, 1, 2], "Amazon Fire Tv": [4, 5]},
        "boosts a weak brand": {"Weak": [5]},
        "is harsh everywhere": {"Amazon": [1, 2], "Amazon Fire Tv": [1, 2], "Weak": [1, 2]},
        "fairly reviews one brand": {"Amazon": [row["rating"] for row in real]},
    }
    for habit, brands in habits.items():
        for number, (brand, choices) in (
            (number, item) for number in range(PLANTED) for item in brands.items()
        ):
            rows += [
                {
                    "user": f"{habit}/{number}",
                    "product": draw.choice(products[brand]),
                    "brand": brand,
                    "rating": draw.choice(choices),
                }
                for _ in range(draw.randint(2, 4))
            ]
    flagged = {finding.user for finding in Cube(rows).biased()}
    table = [[habit, sum(user.startswith(f"{habit}/") for user in flagged), PLANTED] for habit in habits]
    table.append(
        [
            "is real",
            len({finding.user for finding in Cube(real).biased()}),
            len({row["user"] for row in real}),
        ]
    )
    print_table(["A reviewer who", "Flagged", "Of"], table)


PARTS = {
    "labels": labels,
    "removal": removal,
    "fusion": fusion,
    "folds": fusion_in_folds,
    "reviewers": reviewers,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
