"""Give every scorer the same trials, counting each segment once."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from segmentanomaly.errors import InputError
from segmentanomaly.evaluation.advantages import summed_advantages
from segmentanomaly.evaluation.tasks import OF_WHOLE_POSTS
from segmentanomaly.evaluation.trials import Trials
from segmentanomaly.evaluation.user_code import reported, seeded
from segmentanomaly.features import Counts
from segmentanomaly.features.base import Floats
from segmentanomaly.scorers.base import Settings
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

    def extend(self, more: "Scored") -> None:
        self.scores += more.scores
        self.clean += more.clean
        self.seconds += more.seconds


def score_job(job: Job) -> tuple[dict[str, Scored], dict[str, float]]:
    """Each method's scores, and each style feature's summed advantage."""
    texts, trial_rows = job.trials.distinct()
    parsed = cache(lambda: as_given(texts))
    counted: dict[str, Any] = {}

    def score(name: str, rows: Indices, place: int) -> Floats:
        method = job.methods[name]
        if method == "auto" and job.trials.task in OF_WHOLE_POSTS:
            from segmentanomaly.posts.scoring import SCORERS

            return np.asarray(SCORERS[job.trials.task]([texts[row] for row in rows]), float)
        if callable(method):
            failure = f"The scorer {name} failed on trial {place + 1} of {job.trials.task}"
            with seeded(job.settings.seed, place), reported(failure):
                returned = method([texts[row] for row in rows])
            return _checked(returned, len(rows), failure)
        scorer = make_scorer(method, replace(job.settings, seed=job.settings.seed + place))
        if (needs := str(getattr(scorer, "groups", "bags"))) not in counted:
            counted[needs] = scorer.count(parsed())
        return scorer.score(counted[needs][rows])

    results = {name: Scored() for name in job.methods}
    for name, scored in results.items():
        started = time.perf_counter()
        for place, (trial, rows) in enumerate(zip(job.trials.trials, trial_rows, strict=True), job.first):
            scored.scores.append(score(name, rows, place))
            if place in job.clean and len(rows) > 3:
                scored.clean.append(score(name, np.delete(rows, trial.planted), place))
        scored.seconds = time.perf_counter() - started
    counts = next((found for found in counted.values() if isinstance(found, Counts)), None)
    return results, summed_advantages(counts, job.trials, trial_rows) if counts else {}


def _checked(returned: Any, segments: int, failure: str) -> Floats:
    try:
        # A copy, since a scorer may fill one array again and again.
        scores = np.array(getattr(returned, "scores", returned), float, ndmin=1)
    except (TypeError, ValueError, OverflowError):
        scores = None
    if scores is None or returned is None:
        fault = f"a value of type {type(returned).__name__}"
    elif scores.shape != (segments,):
        fault = " by ".join(map(str, scores.shape))
    elif not np.isfinite(scores).all():
        fault = str(scores[~np.isfinite(scores)][0])
    else:
        return scores
    raise InputError(
        f"{failure}: it must return one finite number for each of the {segments} segments, not {fault}."
    )
