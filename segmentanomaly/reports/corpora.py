"""The list of corpora."""

from segmentanomaly.evaluation.manifests import Catalogue
from segmentanomaly.reports.tabular import Grid


def grids(result: Catalogue) -> list[Grid]:
    rows = [
        [row["name"], row["description"], row["source"], row["licence"], row["path"] or row["obtain"]]
        for row in result.corpora
    ]
    return [Grid("Corpora", ["Name", "What", "Source", "Licence", "Where it is, or how to get it"], rows)]
