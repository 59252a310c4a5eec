"""Run the experiment."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from segmentanomaly import files
from segmentanomaly.errors import InputError
from segmentanomaly.evaluation import metrics
from segmentanomaly.evaluation.advantages import ranked_features
from segmentanomaly.evaluation.choosing import Request, chosen_tasks, input_files
from segmentanomaly.evaluation.drawing import draw
from segmentanomaly.evaluation.outcomes import Evaluation, Outcome, compare
from segmentanomaly.evaluation.provenance import Options, Source, origin, source_of
from segmentanomaly.evaluation.scoring import Job, Method, Scored, score_job
from segmentanomaly.evaluation.tasks import CONTROLS, OF_WHOLE_POSTS, Task
from segmentanomaly.evaluation.trials import Trials
from segmentanomaly.evaluation.trials import export as export_trials
from segmentanomaly.evaluation.trials import replay as replay_trials
from segmentanomaly.evaluation.user_code import UserCodeError
from segmentanomaly.parallel import Progress, map_jobs
from segmentanomaly.scorers.base import Settings
from segmentanomaly.scorers.registry import make_scorer

_WORDS = 100
_TRIALS = 500
_TRIALS_IN_A_JOB = 250
_CLEAN_DOCUMENTS = 100


def evaluate(
    task: Request | None = None,
    methods: Method | Sequence[Method] | Mapping[str, Method] = ("auto",),
    words: int | Sequence[int] | None = None,
    trials: int | None = None,
    data: files.PathLike | None = None,
    seed: int = 0,
    *,
    plant: str | Sequence[str] | None = None,
    distance: str = "cityblock",
    scale: bool = True,
    groups: Sequence[str] | None = None,
    export: files.PathLike | None = None,
    replay: files.PathLike | None = None,
    workers: int | None = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Plant one segment among fifty, many times, and see where each method ranks it.

    `task` is a name, a list of names, or a `(hosts, intruders)` pair of corpora.
    The default is "authorship", with 500 trials of 100 words.
    With `None` for the intruders, `plant` takes from the hosts' corpus: "other", "on_topic" or "control".
    A method is a name, or a function from a list of segments to their scores.
    What such a function raises is the `__cause__` of an `InputError`.
    `export` saves the trials, and `replay` reads saved ones.
    """
    settings = Settings(distance, scale, groups, seed)
    named = _named(methods)
    _check_settings(named, settings)
    sizes = None
    if replay:
        drawing = {"the task": task, "--words": words, "--trials": trials, "--plant": plant}
        if given := [name for name, value in drawing.items() if value is not None]:
            raise InputError(f"--replay runs the trials as they were saved. Drop {' and '.join(given)}.")
        sets, sources = _replayed(Path(replay))
    else:
        tasks = chosen_tasks("authorship" if task is None else task, plant)
        if not tasks:
            raise InputError("Give at least one task.")
        sizes = list(dict.fromkeys(np.atleast_1d(_WORDS if words is None else words).tolist()))
        trials = _TRIALS if trials is None else trials
        sets, sources = _drawn(tasks, sizes, trials, data, seed)
    if export:
        files.protect([export], [replay] if replay else input_files(tasks.values(), data))
        export_trials(sets, export)

    outcomes, features = _run(sets, named, settings, workers, scheduler, progress)
    origins = {name: origin(method) for name, method in named.items()}
    return Evaluation(
        seed=seed,
        outcomes=tuple(outcome for row in outcomes for outcome in row),
        comparisons=tuple(compare(row[0], other) for row in outcomes for other in row[1:]),
        features=features,
        corpora=tuple(sources),
        options=Options(origins, sizes, trials, distance, scale, list(groups) if groups else None),
    )


def _named(methods: Method | Sequence[Method] | Mapping[str, Method]) -> dict[str, Method]:
    if isinstance(methods, Mapping):
        return dict(methods)
    named: dict[str, Method] = {}
    for method in [methods] if isinstance(methods, str) or callable(methods) else methods:
        name = method if isinstance(method, str) else getattr(method, "__name__", type(method).__name__)
        named[name if named.get(name, method) == method else f"{name} {len(named) + 1}"] = method
    if not named:
        raise InputError("Give at least one method.")
    return named


def _check_settings(methods: dict[str, Method], settings: Settings) -> None:
    if settings.seed < 0:
        raise InputError(f"The seed must be at least 0, not {settings.seed}.")
    for method in methods.values():
        if not callable(method):
            make_scorer(method, settings)  # an unknown name fails before any trial is drawn


def _replayed(path: Path) -> tuple[list[Trials], list[Source]]:
    sets = replay_trials(path)
    return sets, [source_of(each.task, "replay", path, each.distinct()[0]) for each in sets]


def _drawn(
    tasks: dict[str, Task], sizes: list[int], count: int, data: files.PathLike | None, seed: int
) -> tuple[list[Trials], list[Source]]:
    if count < 1 or min(sizes, default=0) < 1:
        raise InputError("The numbers of trials and of words must be at least 1.")
    sets = []
    sources = []
    for name, task in tasks.items():
        works = {}
        for role, corpus in task.corpora.items():
            works[role] = corpus.works(data)
            sources.append(source_of(name, role, corpus.path(data), [work["text"] for work in works[role]]))
        for words in sizes[:1] if name in OF_WHOLE_POSTS else sizes:
            trials = draw(task, works["hosts"], works.get("intruders"), words, count, seed)
            sets.append(Trials(name, words, trials))
    return sets, sources


def _run(
    sets: list[Trials],
    methods: dict[str, Method],
    settings: Settings,
    workers: int | None,
    scheduler: str | None,
    progress: Progress | None,
) -> tuple[list[list[Outcome]], dict[str, dict[str, float]]]:
    """The outcomes of each set of trials, and the ranking of features."""
    jobs = [(place, job) for place, each in enumerate(sets) for job in _jobs(each, methods, settings)]
    merged = [{name: Scored() for name in methods} for _ in sets]
    advantages = []
    try:
        results = map_jobs(score_job, (job for _, job in jobs), workers=workers, scheduler=scheduler)
        for done, ((place, job), (scored, sums)) in enumerate(zip(jobs, results, strict=True), 1):
            for name, part in scored.items():
                merged[place][name].extend(part)
            advantages.append((job.trials, sums))
            if progress:
                progress(done, len(jobs))
    except UserCodeError as error:
        raise InputError(str(error)) from error.original
    outcomes = [
        [_outcome(each, *item) for item in scored.items()] for each, scored in zip(sets, merged, strict=True)
    ]
    return outcomes, ranked_features(advantages)


def _jobs(trials: Trials, methods: dict[str, Method], settings: Settings) -> Iterator[Job]:
    half = len(trials.trials) // 2
    for first in range(0, len(trials.trials), _TRIALS_IN_A_JOB):
        some = replace(trials, trials=trials.trials[first : first + _TRIALS_IN_A_JOB])
        yield Job(some, methods, settings, first, range(half, half + _CLEAN_DOCUMENTS))


def _outcome(trials: Trials, method: str, scored: Scored) -> Outcome:
    pairs = list(zip(trials.trials, scored.scores, strict=True))
    planted = np.array([scores[trial.planted] for trial, scores in pairs])
    normal = [np.delete(scores, trial.planted) for trial, scores in pairs]
    higher = np.array([(others > own).sum() for own, others in zip(planted, normal, strict=True)])
    tied = 1 + np.array([(others == own).sum() for own, others in zip(planted, normal, strict=True)])
    top = {k: float(metrics.credit(higher, tied, k).mean()) for k in metrics.TOP}
    return Outcome(
        task=trials.task,
        words=trials.words,
        method=method,
        top=top,
        intervals={k: metrics.wilson(share, len(pairs)) for k, share in top.items()},
        chance={k: float(metrics.credit(0, list(map(len, scored.scores)), k).mean()) for k in top},
        ranks=higher + (tied + 1) / 2,
        hosts=tuple(trial.host for trial in trials.trials),
        threshold=metrics.threshold(planted, normal, scored.clean)
        if len(pairs) > 1 and scored.clean
        else None,
        curve=metrics.precision_by_recall(planted, np.concatenate(normal)),
        seconds=scored.seconds,
        control=trials.task in CONTROLS,
        whole_posts=trials.task in OF_WHOLE_POSTS,
    )
