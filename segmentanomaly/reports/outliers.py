"""A table's unusual rows."""

from typing import Any

import numpy as np

from segmentanomaly.reports import charts
from segmentanomaly.reports.tabular import Grid, percent
from segmentanomaly.tables.matrix import figure
from segmentanomaly.tables.result import Outliers


def grids(result: Outliers, brief: bool = False) -> list[Grid]:
    count = len(result.isolated_rows)
    verdict = (
        f"{count:,} of {len(result.scores):,} rows {'lies' if count == 1 else 'lie'} far from all others."
        if count
        else f"Nothing unusual: none of the {len(result.scores):,} rows lies far from the others."
    )
    top = [
        (found.row, found.id, f"{found.score:.4g}", "yes" * found.isolated, "; ".join(found.reasons))
        for found in result.top
    ]
    headers = ["Row", "Id", "Score", "Isolated", "What makes it odd"]
    shown = [place for place in range(len(headers)) if any(row[place] for row in top)]
    accuracy = [
        (
            a.method,
            f"{a.auc:.3f}",
            *(
                percent(share, 1)
                for share in (a.precision_at_n, a.accuracy, a.false_positive_rate, a.false_negative_rate)
            ),
        )
        for a in result.accuracy
    ]
    partitions = [
        (
            p.name,
            f"{p.rows:,}",
            percent(p.share),
            p.labelled_outliers,
            p.candidates,
            p.outliers,
            f"{p.seconds:.1f}",
        )
        for p in result.partitions
    ]
    columns = [
        (name, p.name, *map(figure, p.columns[name].values()))
        for name in (result.partitions[0].columns if partitions else ())
        for p in result.partitions
    ]
    hubs = (
        [f"Hubness, the skewness of how often a row is another's neighbour: {result.hubness:.2f}."]
        if result.hubness is not None
        else []
    )
    return [
        Grid(f"{result.name}: {verdict}"),
        Grid(
            f"The highest scores by {result.method}, k = {result.k}",
            [headers[i] for i in shown],
            [[row[i] for i in shown] for row in top],
        ),
        Grid(
            "Against the labels",
            ("Method", "AUC", "Precision at n", "Accuracy", "False positives", "False negatives"),
            accuracy,
        ),
        Grid(
            f"Partitions, {result.mode} mode",
            ("Partition", "Rows", "Share", "Labelled", "Candidates", "In the top", "Seconds"),
            partitions,
        ),
        Grid(
            "Columns by partition",
            ("Column", "Partition", "Missing", "Min", "Max", "Mean", "SD"),
            [] if brief else columns,
        ),
        *map(Grid, (*hubs, *result.notes)),
    ]


def _histogram(values: Any, title: str, across: str) -> Any:
    drawing, (panel,) = charts.figure()
    panel.hist(
        values,
        bins=50 if np.ptp(values) > 1e-9 * np.abs(values).max() else [values[0] - 1, values[0] + 1],
        log=True,
    )
    panel.set(title=title, xlabel=across, ylabel="Rows")
    return drawing


def plots(result: Outliers) -> dict[str, Any]:
    drawings = {"Scores": _histogram(result.scores, "Scores", result.method)}
    if result._occurrences is not None:
        drawings["Hubness"] = _histogram(
            result._occurrences,
            f"Hubness: skewness {result.hubness:.2f}",
            "Times among another row's neighbours",
        )
    if result._labels is not None:
        from sklearn.metrics import precision_recall_curve, roc_curve

        drawings["Accuracy"], (left, right) = charts.figure(1, 2, size=(8, 3.4))
        left.plot(*roc_curve(result._labels, result.scores)[:2])
        left.set(title="ROC", xlabel="False positive rate", ylabel="True positive rate")
        right.plot(*precision_recall_curve(result._labels, result.scores, drop_intermediate=True)[1::-1])
        right.set(title="Precision and recall", xlabel="Recall", ylabel="Precision")
    if clients := result.partitions[:-1]:
        drawings["Partitions"], panels = charts.figure(1, 3, size=(8, 2.8))
        for panel, name in zip(panels, ("rows", "outliers", "seconds"), strict=True):
            panel.bar([p.name for p in clients], [getattr(p, name) for p in clients])
            panel.set(title=name.capitalize(), xlabel="Partition")
    return drawings
