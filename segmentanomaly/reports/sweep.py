"""The cleaning experiment."""

from itertools import product
from typing import Any

from segmentanomaly.opinions.cleaning.sweep import CLASSIFIERS, LEVELS, Sweep
from segmentanomaly.reports import charts
from segmentanomaly.reports.suspects import histogram
from segmentanomaly.reports.tabular import Grid, percent


def grids(result: Sweep) -> list[Grid]:
    trials = {(t.removal, t.classifier, t.level): t for t in result.trials}
    levels = list(map(percent, LEVELS))

    def measured(measure: str) -> Grid:
        rows = [
            (
                name,
                removal,
                *(
                    percent(getattr(trials.get((removal, name, level)), measure, None), 1)
                    for level in (*LEVELS, None)
                ),
            )
            for name, removal in product(CLASSIFIERS, (result.method, "random"))
        ]
        return Grid(
            f"{measure.capitalize()} by the share removed",
            ("Classifier", "Removed by", *levels, "Chosen"),
            rows,
        )

    chosen = (
        [f"Levels chosen inside the training folds: {', '.join(map(percent, result.chosen_levels))}."]
        if result.chosen_levels
        else []
    )
    removed = Grid(
        "Rows removed from each class",
        ("Class", *levels),
        [(name, *counts) for name, counts in result.removed.items()],
    )
    return [
        *map(measured, ("accuracy", "precision", "recall", "f")),
        removed,
        *map(Grid, (*chosen, *result.notes)),
    ]


def plots(result: Sweep) -> dict[str, Any]:
    drawing, panels = charts.figure(2, 2, size=(8, 5))
    for panel, name in zip(panels, CLASSIFIERS, strict=True):
        for removal, line in ((result.method, "o-"), ("random", "s--")):
            own = [
                t
                for t in result.trials
                if (t.removal, t.classifier) == (removal, name) and t.level is not None
            ]
            panel.plot(
                [100 * level for level in LEVELS],
                [100 * trial.accuracy for trial in own],
                line,
                label=removal,
            )
        panel.set(title=name, xlabel="Percent removed", ylabel="Accuracy")
    panels[0].legend(frameon=False)
    return {
        "Accuracy by the share removed": drawing,
        "Scores by class": histogram(result._scores, result.method),
    }
