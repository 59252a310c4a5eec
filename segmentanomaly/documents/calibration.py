"""From a document's highest logit to the chance that a single author's text reaches it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.scorers.learned.bags import Floats

LENGTHS = np.array([150, 500, 1_000, 2_000, 4_000, 8_000, 16_000, 64_000])
LEVELS = np.array([1, 0.9, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 1e-3, 1e-6, 1e-12])


def p_value(table: Mapping[str, NDArray[Any]], logit: float, words: int, kinds: Floats) -> float:
    """`table["logits"][group, length, level]` is reached by that share of a group's honest documents.

    Each kind of text answers with its most easily accused group, and the kinds are mixed as in the document.
    """
    by_kind = np.zeros(len(kinds))
    place = np.interp(np.log(words), np.log(LENGTHS), np.arange(len(LENGTHS)))
    nearness = (1 - np.abs(np.arange(len(LENGTHS)) - place)).clip(0)
    for kind, reached in zip(table["kinds"], nearness @ table["logits"], strict=True):
        by_kind[kind] = max(by_kind[kind], np.exp(np.interp(logit, reached, np.log(LEVELS))))
    weights = kinds**2 / (kinds**2).sum()  # every text has a trace of each kind
    return float(min(1.0, by_kind @ weights))
