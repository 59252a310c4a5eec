"""Fit the shipped tagger to the tags that a spaCy pipeline gives. The argument names the pipeline."""

import sys
import warnings

import numpy as np
import spacy
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC
from spacy.tokens import Doc

from scripts.common import records
from segmentanomaly.text import shipped
from segmentanomaly.text.keys import KeyIndex
from segmentanomaly.text.prose import Prose, parse
from segmentanomaly.text.tagger import TAGS, WINDOW, padded, type_features

FEWEST_USES = 4
# Characters from each set. MASC is taken whole.
SOURCES = {"forum": 2_000_000, "novels": 1_200_000, "theses": 1_200_000, "news": 1_000_000}


def training_prose() -> Prose:
    lines = (line for row in records("train/masc_tagged") for line in row["text"].splitlines())
    texts = [" ".join(token.rpartition("_")[0] for token in line.split()) for line in lines]
    for name, characters in SOURCES.items():
        paragraphs = [
            paragraph for row in records(f"train/{name}") for paragraph in row["text"].split("\n\n")
        ]
        texts += paragraphs[:: max(1, round(sum(map(len, paragraphs)) / characters))]
    return parse("\n\n".join(texts))


def teacher_tags(prose: Prose, model: str) -> np.ndarray:
    pipeline = spacy.load(model, enable=["tok2vec", "tagger"])
    sentences = (Doc(pipeline.vocab, prose.tokens.sentence(i)) for i in range(len(prose)))
    places = {name: place for place, name in enumerate(TAGS)}
    return np.array(
        [places.get(token.tag_, places["XX"]) for doc in pipeline.pipe(sentences) for token in doc]
    )


def fit(prose: Prose, tags: np.ndarray) -> dict[str, np.ndarray]:
    features = type_features(prose.spellings)
    ids, places = padded(prose.tokens)
    keys, members = np.unique(features, return_inverse=True)
    uses = np.bincount(members.ravel(), np.repeat(np.bincount(ids), features.shape[1]))
    keys = keys[uses >= FEWEST_USES]
    columns = KeyIndex(keys).places(features).astype(np.int32)
    cells = np.hstack([columns[ids[places + offset]] * len(WINDOW) + i for i, offset in enumerate(WINDOW)])
    # Small values hold back the neighbours' features, which would otherwise overfit.
    values = np.tile(np.repeat([0.3, 0.6, 1, 0.6, 0.3], features.shape[1]), len(tags))
    values[cells.ravel() >= len(keys) * len(WINDOW)] = 0
    bounds = np.arange(0, cells.size + 1, cells.shape[1], dtype=np.int32)
    table = sparse.csr_array((values, cells.ravel(), bounds), (len(tags), (len(keys) + 1) * len(WINDOW)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = LinearSVC(C=0.1, multi_class="crammer_singer", fit_intercept=False, tol=0.3, random_state=0)
        model.fit(table, tags)
    weights = np.zeros((len(keys) + 1, len(WINDOW), len(TAGS)))
    weights[..., model.classes_] = model.coef_.T.reshape(len(keys) + 1, len(WINDOW), -1)
    weights *= np.array([0.3, 0.6, 1, 0.6, 0.3])[:, None]
    return {"keys": keys, "weights": (weights * 50).round().clip(-127, 127).astype(np.int8)}


if __name__ == "__main__":
    prose = training_prose()
    shipped.save("tagger", fit(prose, teacher_tags(prose, sys.argv[1])))
