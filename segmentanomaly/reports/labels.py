"""New rows with their labels."""

from segmentanomaly.opinions.fusion.labelling import Labels
from segmentanomaly.reports.tabular import Grid, percent
from segmentanomaly.reports.terminal import plain

_MOST_ROWS = 200


def grids(result: Labels) -> list[Grid]:
    rows = [
        (row["row"], row["label"], percent(row["probability"]), plain(row["text"], 80))
        for row in result.rows()[:_MOST_ROWS]
    ]
    more = (
        [Grid(f"CSV and JSON have all {len(result.labels):,} rows.")]
        if len(result.labels) > _MOST_ROWS
        else []
    )
    return [Grid(result.name, ("Row", "Label", "Probability", "Text"), rows), *more]
