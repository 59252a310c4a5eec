"""Out-of-fold figures on the training authors, by which every design choice is made."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from scripts.detector.examples import Example
from scripts.detector.levels import Honest, fit_levels
from scripts.detector.stages import logits_of
from scripts.detector.tables import grouped
from segmentanomaly.documents.calibration import p_value
from segmentanomaly.evaluation.metrics import clustered_interval
from segmentanomaly.scorers.learned.network import Weights

Folds = Sequence[Sequence[Example]]


def top_ones(networks: Sequence[Weights], folds: Folds) -> dict[str, str]:
    """Top-1 of `auto` and `style`, for one 100-word segment among 50."""
    found = defaultdict(list)
    for weights, fold in zip(networks, folds, strict=True):
        for example in fold:
            if len(example.truth) == 51 and 90 <= example.planted_words <= 170:
                found[f"{example.family} {example.sort}"].append(
                    example.truth[logits_of(weights, example).argmax(axis=0)]
                )
    return {
        name: "{:.0%} / {:.0%}".format(*np.mean(hits, axis=0))
        for name, hits in sorted(found.items())
        if len(hits) > 150
    }


def flag_rates(
    networks: Sequence[Weights], folds: Folds, levels: dict[str, np.ndarray], words: range, planted: range
) -> dict[str, str]:
    """How often the planted passage is flagged at 5%, in documents and passages of these lengths."""
    found = defaultdict(list)
    for weights, fold in zip(networks, folds, strict=True):
        for example in fold:
            if example.words in words and (example.planted_words in planted or example.sort == "clean"):
                logits = logits_of(weights, example)[:, 0]
                flagged = p_value(levels, np.logaddexp.reduce(logits), example.words, example.kinds) <= 0.05
                right = example.sort == "clean" or example.truth[logits.argmax()] >= 0.3
                found[f"{example.family} {example.sort}"].append(flagged and right)
    return {name: f"{np.mean(hits):.1%}" for name, hits in sorted(found.items()) if len(hits) > 100}


def false_alarms_by_author(documents: Sequence[Honest], family: str) -> str:
    """Each author's documents, judged by a calibration on all the other authors."""
    own = grouped(documents, "family")[family]
    flags, authors = [], []
    for author, theirs in grouped(own, "author").items():
        levels = fit_levels([document for document in own if document.author != author], english=True)
        flags += [p_value(levels, d.statistic, d.words, d.kinds) <= 0.05 for d in theirs]
        authors += [author] * len(theirs)
    return "{:.1%} ({:.1%} to {:.1%})".format(np.mean(flags), *clustered_interval(flags, authors))
