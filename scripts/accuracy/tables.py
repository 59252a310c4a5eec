"""Exact against local mode, on the labelled Covertype file."""

from scripts.common import DATA, print_table
from segmentanomaly import outliers

TOP = 100


def row(method: str) -> list[str]:
    path = DATA / "test/covertype/forestcover_odds_286k.csv.gz"
    exact, local = (
        outliers(path, method, labels="is_outlier", top=TOP, mode=mode) for mode in ("exact", "local")
    )
    recall = len({found.row for found in exact.top} & {found.row for found in local.top}) / TOP
    return [method, f"{exact.accuracy[0].auc:.3f}", f"{local.accuracy[0].auc:.3f}", f"{recall:.0%}"]


if __name__ == "__main__":
    print_table(
        ["Method", "AUC, exact", "AUC, local", f"Local mode's recall of the exact top {TOP}"],
        map(row, ("knn_weight", "lof", "combined")),
    )
