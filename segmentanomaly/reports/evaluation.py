"""An experiment's tables and plots."""

from typing import Any

from segmentanomaly.evaluation.advantages import OVERALL
from segmentanomaly.evaluation.metrics import TOP
from segmentanomaly.evaluation.outcomes import SIGNIFICANCE, Evaluation, Outcome
from segmentanomaly.evaluation.tasks import CONTROLS, OF_WHOLE_POSTS
from segmentanomaly.reports import charts
from segmentanomaly.reports.tabular import Grid, percent


def grids(result: Evaluation) -> list[Grid]:
    has_control = any(outcome.control for outcome in result.outcomes)
    note = [Grid("* A control: the planted segment should not stand out, so lower is better.")]
    return [
        _top(result),
        *(note if has_control else []),
        _thresholds(result),
        _tests(result),
        _features(result),
    ]


def _marked(task: str) -> str:
    return f"{task} *" if task in CONTROLS else task


def _setting(task: str, words: int) -> list[Any]:
    return [_marked(task), "–" if task in OF_WHOLE_POSTS else words]


def _top(result: Evaluation) -> Grid:
    rows: list[list[Any]] = []
    for (task, words), outcomes in _panels(result).items():
        setting = _setting(task, words)
        for o in outcomes:
            cells = [
                f"{100 * o.top[k]:.0f} ({100 * o.intervals[k][0]:.0f}–{100 * o.intervals[k][1]:.0f})"
                for k in TOP
            ]
            rows.append([*setting, o.method, *cells, f"{o.seconds:.1f}"])
        rows.append([*setting, "chance", *(f"{100 * outcomes[0].chance[k]:.0f}" for k in TOP), ""])
    counts = sorted({len(outcome.ranks) for outcome in result.outcomes})
    trials = counts[0] if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
    return Grid(
        f"Percent of {trials} trials with the planted segment in the top k (95% interval)",
        ["Task", "Words", "Method", *(f"Top {k}" for k in TOP), "Seconds"],
        rows,
    )


def _thresholds(result: Evaluation) -> Grid:
    return Grid(
        "The threshold with 100% precision on half of the trials, checked on the other, fresh half",
        ["Task", "Words", "Method", "Score", "Recall", "Fresh recall", "Fresh precision", "Clean flagged"],
        [
            [
                *_setting(o.task, o.words),
                o.method,
                f"{t.score:.3g}",
                *map(percent, (t.recall, t.fresh_recall, t.fresh_precision, t.false_alarms)),
            ]
            for o in result.outcomes
            if (t := o.threshold)
        ],
    )


def _tests(result: Evaluation) -> Grid:
    return Grid(
        "Paired sign tests: trials in which the method ranks the planted segment higher or lower",
        ["Task", "Words", "Method", "Against", "Higher", "Lower", "p", f"Better at {SIGNIFICANCE:.0%}"],
        [
            [
                *_setting(test.task, test.words),
                test.first,
                test.second,
                test.wins,
                test.losses,
                f"{test.p_value:.2g}",
                test.better or "neither",
            ]
            for test in result.comparisons
        ],
    )


def _features(result: Evaluation) -> Grid:
    names = {task: list(ranked) for task, ranked in result.features.items()}
    if len(names.keys() - {OVERALL, *CONTROLS}) < 2:  # it would repeat a task's row
        names.pop(OVERALL, None)
    return Grid(
        "Style features, by how well they set the planted segment apart",
        ["Task", "Best", "Worst"],
        [[_marked(task), ", ".join(ranked[:5]), ", ".join(ranked[-5:])] for task, ranked in names.items()],
    )


def _panels(result: Evaluation) -> dict[tuple[str, int], list[Outcome]]:
    panels: dict[tuple[str, int], list[Outcome]] = {}
    for outcome in result.outcomes:
        panels.setdefault((outcome.task, outcome.words), []).append(outcome)
    return panels


def plots(result: Evaluation) -> dict[str, Any]:
    """For each task and size, top-k beside precision and recall."""
    drawings = {}
    for outcomes in _panels(result).values():
        drawing, (top, curve) = charts.figure(1, 2, size=(9, 3.3))
        for o in outcomes:
            top.plot(TOP, [100 * o.top[k] for k in TOP], marker="o", label=charts.label(o.method))
            top.fill_between(
                TOP, *zip(*([100 * end for end in o.intervals[k]] for k in TOP), strict=True), alpha=0.12
            )
            curve.plot(*zip(*o.curve, strict=True), marker=".")
        top.plot(TOP, [100 * outcomes[0].chance[k] for k in TOP], "k:", label="chance")
        top.set(xlabel="k", ylabel="in the top k (%)", xticks=TOP, ylim=(0, 102))
        curve.set(xlabel="recall", ylabel="precision", xlim=(0, 1.02), ylim=(0, 1.02))
        drawing.legend(loc="outside right center", frameon=False)
        drawing.suptitle(charts.label(outcomes[0].title))
        drawings[outcomes[0].setting] = drawing
    return drawings
