"""What users could assemble today. It runs in the peers' environment, and imports nothing of the product.

The arguments are a job's name and its files. SPACY_MODEL names the pipeline, by default en_core_web_sm.
"""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np


def rows_of(path: str) -> list[dict[str, Any]]:
    return list(map(json.loads, Path(path).read_text().splitlines()))


@cache
def pipeline() -> Any:
    import spacy
    import textdescriptives  # noqa: F401

    nlp = spacy.load(os.environ.get("SPACY_MODEL", "en_core_web_sm"))
    for part in ("descriptive_stats", "readability", "pos_proportions", "dependency_distance"):
        if f"textdescriptives/{part}" not in nlp.pipe_names:
            nlp.add_pipe(f"textdescriptives/{part}")
    return nlp


def descriptives(texts: list[str]) -> np.ndarray:
    from textdescriptives import extract_df

    return extract_df(pipeline().pipe(texts), include_text=False).fillna(0).to_numpy(float)


@cache
def minilm_parts() -> tuple[Any, Any]:
    import onnxruntime
    import tokenizers
    from huggingface_hub import hf_hub_download

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tokenizer = tokenizers.Tokenizer.from_file(hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json"))
    tokenizer.truncation = tokenizers.Truncation(256)
    tokenizer.padding = None
    return onnxruntime.InferenceSession(
        hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), options
    ), tokenizer.compile()


def minilm(texts: list[str]) -> np.ndarray:
    session, tokenizer = minilm_parts()
    tokens = (np.array([tokenizer.encode(text).ids]) for text in texts)
    vectors = np.array(
        [
            session.run(None, {"input_ids": t, "attention_mask": 0 * t + 1, "token_type_ids": 0 * t})[0][
                0
            ].mean(0)
            for t in tokens
        ]
    )
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def knn(vectors: np.ndarray, *, scale: bool) -> np.ndarray:
    from pyod.models.knn import KNN

    vectors = (vectors - vectors.mean(axis=0)) / (vectors.std(axis=0) + 1e-9) if scale else vectors
    return KNN(n_neighbors=max(1, min(5, len(vectors) // 2))).fit(vectors).decision_scores_


def trials(path: str) -> None:
    """Top-1 of both peers on exported trials, as JSON."""
    rows = rows_of(path)
    texts = list(dict.fromkeys(text for row in rows for text in row["segments"]))
    hits = defaultdict(list)
    for peer in (minilm, descriptives):
        vectors = dict(zip(texts, peer(texts), strict=True))
        for row in rows:
            scores = knn(np.array([vectors[text] for text in row["segments"]]), scale=peer is descriptives)
            hits[f"{row['task']} {peer.__name__}"].append(scores.argmax() == row["planted"])
    print(json.dumps({name: np.mean(found) for name, found in hits.items()}))


def scan(*paths: str) -> None:
    for path in paths:
        words = Path(path).read_text().split()
        print(
            knn(
                descriptives([" ".join(words[i : i + 100]) for i in range(0, len(words), 100)]), scale=True
            ).argmax()
        )


def pdf(path: str) -> None:
    import pypdfium2

    print(sum(len(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(path)))


def outliers(path: str) -> None:
    from pyod.models.abod import ABOD
    from pyod.models.knn import KNN
    from pyod.models.lof import LOF

    for model in (KNN, LOF, ABOD):
        print(model(n_neighbors=10).fit(np.load(path)).decision_scores_.argmax())


def audit(path: str) -> None:
    rows, threads = rows_of(path), defaultdict(list)
    for row, vector in zip(rows, minilm([row["text"] for row in rows]), strict=True):
        threads[row["thread"]].append(vector)
    print(sum(knn(np.array(own), scale=False).max() for own in threads.values() if len(own) > 2))


def watch(path: str) -> None:
    from drain3 import TemplateMiner

    miner = TemplateMiner()
    with Path(path).open() as lines:
        print(sum(miner.add_log_message(line.rstrip())["change_type"] != "none" for line in lines))


def label_quality(features: Any, labels: Iterable[str], splits: Any) -> np.ndarray:
    from cleanlab.rank import get_label_quality_scores
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    codes = np.unique(list(labels), return_inverse=True)[1]
    chances = cross_val_predict(
        LogisticRegression(C=10, max_iter=400), features, codes, cv=splits, method="predict_proba"
    )
    return 1 - get_label_quality_scores(codes, chances)


def clean(path: str, features: str = "tfidf") -> None:
    """Cleanlab's scores as JSON, on the rows' own folds if they name any.

    Its text tutorial uses embeddings.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.model_selection import PredefinedSplit

    rows = rows_of(path)
    texts = [row["text"] for row in rows]
    vectors = (
        minilm(texts)
        if features == "minilm"
        else TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit_transform(texts)
    )
    splits = PredefinedSplit([row["fold"] for row in rows]) if "fold" in rows[0] else 10
    print(json.dumps(label_quality(vectors, (row["label"] for row in rows), splits).tolist()))


def biased(path: str) -> None:
    """The default rule in pandas, by brand and by product. It prints the seconds that took, after loading."""
    import time

    import pandas as pd

    ratings = pd.read_csv(path, dtype={"user": "category", "product": "category", "brand": "category"})
    started, found = time.perf_counter(), 0
    ratings["square"] = ratings.rating**2
    totals = {"n": ("rating", "size"), "s": ("rating", "sum"), "q": ("square", "sum")}
    users = ratings.groupby("user", observed=True).agg(**totals)
    for level in ("brand", "product"):
        own = ratings.groupby(["user", level], observed=True).agg(**totals).query("n >= 2").reset_index()
        own = own.join(ratings.groupby(level, observed=True).agg(**totals), level, rsuffix="g").join(
            users, "user", rsuffix="u"
        )
        peers, mean = own.ng - own.n, own.s / own.n
        peer_mean = (own.sg - own.s) / peers
        gap, own_gap = mean - peer_mean, mean - (own.su - own.s) / (own.nu - own.n)
        variance = ((own.qg - own.q - peers * peer_mean**2) / (peers - 1)).clip(0.25)
        large = (peers >= 5) & (gap.abs() >= 1.5) & (gap**2 / (variance * (1 / own.n + 1 / peers)) > 3.841)
        found += int((large & (own_gap.isna() | (own_gap * np.sign(gap) >= 1.5))).sum())
    print(time.perf_counter() - started, found)


JOBS: dict[str, Callable[..., None]] = {
    job.__name__: job for job in (trials, scan, pdf, outliers, audit, watch, clean, biased)
}

if __name__ == "__main__":
    JOBS[sys.argv[1]](*sys.argv[2:])
