"""A ranking of the caller's segments."""

from segmentanomaly.reports.tabular import Grid
from segmentanomaly.reports.terminal import plain
from segmentanomaly.scorers.ranking import Ranking


def grids(result: Ranking) -> list[Grid]:
    rows = [
        [row["rank"], row["segment"], f"{row['score']:.3g}", plain(row["text"], 160)]
        for row in result.rows()[:200]
    ]
    ranking = Grid(
        f"Ranked by {result.method}. A ranking is not a verdict.", ["Rank", "Segment", "Score", "Text"], rows
    )
    return [ranking, *map(Grid, result.notes)]
