"""A summary of the feature table. CSV and JSON have every segment."""

import numpy as np

from segmentanomaly.features.table import FeatureTable
from segmentanomaly.reports.tabular import Grid


def grids(result: FeatureTable) -> list[Grid]:
    rows = [
        [name, *(f"{value:.2f}" for value in np.percentile(column, [0, 50, 100])), int(column.argmax()) + 1]
        for name, column in zip(result.names, result.values.T, strict=True)
        if len(column)
    ]
    return [
        Grid(f"{len(result.names)} features of {len(result):,} segments. CSV and JSON have every value."),
        *map(Grid, result.notes),
        Grid("Summary", ["Feature", "Lowest", "Median", "Highest", "Highest in segment"], rows),
    ]
