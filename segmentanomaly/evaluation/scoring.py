"""Give every scorer the same trials, counting each segment once."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from segmentanomaly.errors import InputError
from segmentanomaly.evaluation.trials import Trials
from segmentanomaly.features import Counts
from segmentanomaly.features.base import Floats
from segmentanomaly.scorers.base import Settings
from segmentanomaly.scorers.guthrie import scaled
from segmentanomaly.scorers.registry import make_scorer
from segmentanomaly.text.segments import as_given
from segmentanomaly.text.streams import Indices

Method = str | Callable[[list[str]], Any]


@dataclass(frozen=True)
class Job:
    """Some trials of one task. Those whose places are in `clean` are also scored with nothing planted."""

    trials: Trials
    methods: dict[str, Method]
    settings: Settings
    first: int  # the place of the first trial among all of its task
    clean: range


@dataclass
class Scored:
    scores: list[Floats] = field(default_factory=list)
    clean: list[Floats] = field(default_factory=list)
    seconds: float = 0


def score_job(job: Job) -> tuple[dict[str, Scored], dict[str, float]]:
    """Each method's scores, and each style feature's summed advantage."""
    texts, trial_rows = job.trials.distinct()
    parsed = cache(lambda: as_given(texts))
    counted: dict[str, Any] = {}

    def score(name: str, rows: Indices, seed: int) -> Floats:
        method = job.methods[name]
        if method == "auto" and job.trials.task in ("thread", "author"):
            from segmentanomaly.posts.scoring import SCORERS

            method = SCORERS[job.trials.task]
        if callable(method):
            return _checked(name, method([texts[row] for row in rows]), len(rows))
        scorer = make_scorer(method, replace(job.settings, seed=seed))
        if (needs := str(getattr(scorer, "groups", "bags"))) not in counted:
            counted[needs] = scorer.count(parsed())
        return scorer.score(counted[needs][rows])

    results = {name: Scored() for name in job.methods}
    for name, scored in results.items():
        started = time.perf_counter()
        for place, (trial, rows) in enumerate(zip(job.trials.trials, trial_rows, strict=True), job.first):
            scored.scores.append(score(name, rows, job.settings.seed + place))
            if place in job.clean and len(rows) > 3:
                scored.clean.append(score(name, np.delete(rows, trial.planted), job.settings.seed + place))
        scored.seconds = time.perf_counter() - started
    counts = next((found for found in counted.values() if isinstance(found, Counts)), None)
    return results, _advantages(counts, job.trials, trial_rows) if counts else {}


def _checked(name: str, returned: Any, segments: int) -> Floats:
    try:
        scores = np.asarray(getattr(returned, "scores", returned), float)
    except (TypeError, ValueError):
        scores = np.array([])
    if scores.shape != (segments,) or not np.isfinite(scores).all():
        raise InputError(
            f"The scorer {name} must return one finite number for each of the {segments} segments."
        )
    return scores


def _advantages(counts: Counts, trials: Trials, trial_rows: Sequence[Indices]) -> dict[str, float]:
    total = np.zeros(len(counts.features))
    for trial, rows in zip(trials.trials, trial_rows, strict=True):
        own = counts[rows]
        values = scaled(own.values, own, Settings())
        gaps = np.abs(values - (values.sum(axis=0) - values) / (len(rows) - 1))
        total += gaps[trial.planted] - np.delete(gaps, trial.planted, axis=0).mean(axis=0)
    return dict(zip(counts.names, total.tolist(), strict=True))
