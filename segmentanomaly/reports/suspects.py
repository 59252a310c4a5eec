"""The suspect rows of a labelled table."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from segmentanomaly.opinions.cleaning.suspects import Suspects
from segmentanomaly.reports import charts
from segmentanomaly.reports.tabular import Grid
from segmentanomaly.reports.terminal import plain


def grids(result: Suspects, top: int = 50) -> list[Grid]:
    rows = [
        (
            r["row"],
            f"{r['score']:.3f}",
            "yes" * r["removed"],
            r["label"],
            r["likelier_label"],
            plain(r["text"], 70),
        )
        for r in result.rows()[:top]
    ]
    return [
        Grid(f"{result.name}: {len(result.removed):,} of {len(result.scores):,} rows to remove."),
        Grid(
            f"The most suspect, by {result.method}",
            ("Row", "Score", "Remove", "Label", "Likelier", "Text"),
            rows,
        ),
        *map(Grid, result.notes),
    ]


def histogram(scores: Mapping[str, Any], method: str) -> Any:
    drawing, (panel,) = charts.figure()
    edges = np.histogram_bin_edges(np.concatenate(list(scores.values())).round(9), 40)
    for name, own in scores.items():
        panel.hist(own, edges, histtype="step", linewidth=1.6, label=charts.label(name))
    panel.set(title="Scores by class", xlabel=method, ylabel="Rows")
    panel.legend(frameon=False)
    return drawing


def plots(result: Suspects) -> dict[str, Any]:
    labels = np.array(result._source.labels)
    return {
        "Scores by class": histogram(
            {name: result.scores[labels == name] for name in np.unique(labels)}, result.method
        )
    }
