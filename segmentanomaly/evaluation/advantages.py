"""Rank the style features by how much further the planted segment lies from the rest than a normal one."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from segmentanomaly.evaluation.tasks import CONTROLS
from segmentanomaly.evaluation.trials import Trials
from segmentanomaly.features import Counts
from segmentanomaly.scorers.base import Settings
from segmentanomaly.scorers.guthrie import scaled
from segmentanomaly.text.streams import Indices

OVERALL = "overall"


def summed_advantages(counts: Counts, trials: Trials, trial_rows: Sequence[Indices]) -> dict[str, float]:
    total = np.zeros(len(counts.features))
    for trial, rows in zip(trials.trials, trial_rows, strict=True):
        own = counts[rows]
        values = scaled(own.values, own, Settings())
        gaps = np.abs(values - (values.sum(axis=0) - values) / (len(rows) - 1))
        total += gaps[trial.planted] - np.delete(gaps, trial.planted, axis=0).mean(axis=0)
    return dict(zip(counts.names, total.tolist(), strict=True))


def ranked_features(parts: Sequence[tuple[Trials, dict[str, float]]]) -> dict[str, dict[str, float]]:
    """Mean advantages, best first: for each task, and last over all the tasks that are not controls."""
    by_task = defaultdict(list)
    for trials, sums in parts:
        if sums:
            by_task[trials.task].append((trials, sums))
    if not by_task:
        return {}
    overall = [part for task, own in by_task.items() if task not in CONTROLS for part in own]
    return {task: _means(own) for task, own in by_task.items()} | {OVERALL: _means(overall)}


def _means(parts: Sequence[tuple[Trials, dict[str, float]]]) -> dict[str, float]:
    total: Counter[str] = Counter()
    for _, sums in parts:
        total.update(sums)
    count = sum(len(trials.trials) for trials, _ in parts)
    return {name: value / count for name, value in total.most_common()}
