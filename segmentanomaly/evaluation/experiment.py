"""Run the experiment."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from segmentanomaly import files
from segmentanomaly.errors import InputError, choose
from segmentanomaly.evaluation import metrics
from segmentanomaly.evaluation.corpora import Corpus, load
from segmentanomaly.evaluation.drawing import draw
from segmentanomaly.evaluation.outcomes import Evaluation, Outcome, compare
from segmentanomaly.evaluation.scoring import Job, Method, Scored, score_job
from segmentanomaly.evaluation.tasks import ALIASES, TASKS
from segmentanomaly.evaluation.trials import Trials
from segmentanomaly.evaluation.trials import export as export_trials
from segmentanomaly.evaluation.trials import replay as replay_trials
from segmentanomaly.parallel import Progress, map_jobs
from segmentanomaly.scorers.base import Settings
from segmentanomaly.scorers.registry import make_scorer

_TRIALS_IN_A_JOB = 250
_CLEAN_DOCUMENTS = 100


def evaluate(
    task: str | list[str] | tuple[Corpus, Corpus | None] = "authorship",
    methods: Method | Sequence[Method] | Mapping[str, Method] = ("auto",),
    words: int | Sequence[int] = 100,
    trials: int = 500,
    data: files.PathLike | None = None,
    seed: int = 0,
    *,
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

    `task` is a name, a list of names, or a `(hosts, intruders)` pair of corpora; with `None` for the
    intruders, other authors of the hosts' corpus are planted. A method is a name, or a function
    from a list of segments to their scores. `export` saves the trials, and `replay` reads saved ones.
    """
    settings, named = Settings(distance, scale, groups, seed), _named(methods)
    for method in named.values():
        if not callable(method):
            make_scorer(method, settings)
    sizes = list(dict.fromkeys(np.atleast_1d(words).tolist()))
    if trials < 1 or min(sizes) < 1:
        raise InputError("The numbers of trials and of words must be at least 1.")
    sets = replay_trials(replay) if replay else list(_draw_all(task, sizes, trials, data, seed))
    if export:
        files.protect(export, [replay] if replay else [])
        export_trials(sets, export)

    jobs = [(place, job) for place, each in enumerate(sets) for job in _jobs(each, named, settings)]
    merged = [{name: Scored() for name in named} for _ in sets]
    advantages: dict[str, Counter[str]] = defaultdict(Counter)
    results = map_jobs(score_job, (job for _, job in jobs), workers=workers, scheduler=scheduler)
    for done, ((place, _), (scored, features)) in enumerate(zip(jobs, results, strict=True), 1):
        for name, part in scored.items():
            whole = merged[place][name]
            merged[place][name] = Scored(
                whole.scores + part.scores, whole.clean + part.clean, whole.seconds + part.seconds
            )
        for key in (sets[place].task, "overall") if features else ():
            advantages[key].update(features)
        if progress:
            progress(done, len(jobs))

    outcomes = [
        [_outcome(each, *item) for item in scored.items()] for each, scored in zip(sets, merged, strict=True)
    ]
    sizes_of = {
        key: sum(len(each.trials) for each in sets if key in (each.task, "overall")) for key in advantages
    }
    return Evaluation(
        seed=seed,
        outcomes=tuple(outcome for row in outcomes for outcome in row),
        comparisons=tuple(compare(row[0], other) for row in outcomes for other in row[1:]),
        features={
            key: {n: v / sizes_of[key] for n, v in sums.most_common()} for key, sums in advantages.items()
        },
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


def _draw_all(
    task: str | list[str] | tuple[Corpus, Corpus | None],
    sizes: list[int],
    count: int,
    data: files.PathLike | None,
    seed: int,
) -> Iterator[Trials]:
    is_name = [isinstance(item, str) and ALIASES.get(item, item) in TASKS for item in task]
    if not isinstance(task, str) and len(task) == 2 and not any(is_name):
        hosts, intruders = load(task[0]), None if task[1] is None or task[1] == task[0] else load(task[1])
        for words in sizes:
            yield Trials("custom", words, draw(TASKS["authorship"], hosts, intruders, words, count, seed))
        return
    names = [ALIASES.get(str(name), str(name)) for name in ([task] if isinstance(task, str) else task)]
    for name, chosen in {name: choose("task", name, TASKS) for name in names}.items():
        hosts, intruders = (
            chosen.hosts.works(data),
            chosen.intruders.works(data) if chosen.intruders else None,
        )
        for words in sizes[:1] if chosen.layout in ("thread", "author") else sizes:
            yield Trials(name, words, draw(chosen, hosts, intruders, words, count, seed))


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
    )
