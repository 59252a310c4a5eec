"""An experiment's tables and plots."""

from typing import Any

from segmentanomaly.evaluation.metrics import TOP
from segmentanomaly.evaluation.outcomes import Evaluation, Outcome
from segmentanomaly.reports import charts
from segmentanomaly.reports.tabular import Grid, percent


def _top_rows(result: Evaluation) -> list[list[Any]]:
    rows: list[list[Any]] = []
    for (task, words), outcomes in _panels(result).items():
        for o in outcomes:
            cells = [
                f"{100 * o.top[k]:.0f} ({100 * o.intervals[k][0]:.0f}–{100 * o.intervals[k][1]:.0f})"
                for k in TOP
            ]
            rows.append([task, words, o.method, *cells, f"{o.seconds:.1f}"])
        rows.append([task, words, "chance", *(f"{100 * outcomes[0].chance[k]:.0f}" for k in TOP), ""])
    return rows


def grids(result: Evaluation) -> list[Grid]:
    thresholds = [
        [
            o.task,
            o.words,
            o.method,
            f"{t.score:.3g}",
            *map(percent, (t.recall, t.fresh_recall, t.fresh_precision, t.false_alarms)),
        ]
        for o in result.outcomes
        if (t := o.threshold)
    ]
    tests = [
        [c.task, c.words, c.first, c.second, c.wins, c.losses, f"{c.p_value:.2g}"] for c in result.comparisons
    ]
    features = [
        [task, ", ".join(list(ranked)[:5]), ", ".join(list(ranked)[-5:])]
        for task, ranked in result.features.items()
    ]
    return [
        Grid(
            f"Percent of {len(result.outcomes[0].ranks)} trials with the planted segment in the top k "
            "(95% interval)",
            ["Task", "Words", "Method", *(f"Top {k}" for k in TOP), "Seconds"],
            _top_rows(result),
        ),
        Grid(
            "The threshold with 100% precision on half of the trials, checked on the other half",
            [
                "Task",
                "Words",
                "Method",
                "Score",
                "Recall",
                "Fresh recall",
                "Fresh precision",
                "Clean flagged",
            ],
            thresholds,
        ),
        Grid(
            "Paired sign tests on the ranks",
            ["Task", "Words", "Method", "Against", "Wins", "Losses", "p"],
            tests,
        ),
        Grid(
            "Style features, by how well they set the planted segment apart",
            ["Task", "Best", "Worst"],
            features,
        ),
    ]


def _panels(result: Evaluation) -> dict[tuple[str, int], list[Outcome]]:
    panels: dict[tuple[str, int], list[Outcome]] = {}
    for outcome in result.outcomes:
        panels.setdefault((outcome.task, outcome.words), []).append(outcome)
    return panels


def plots(result: Evaluation) -> dict[str, Any]:
    """For each task and size, top-k beside precision and recall."""
    drawings = {}
    for (task, words), outcomes in _panels(result).items():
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
        drawing.suptitle(charts.label(f"{task}, {words} words"))
        drawings[f"{task}, {words} words"] = drawing
    return drawings
