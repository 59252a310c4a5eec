"""PAN 2016's intrinsic task, by character.

The even documents served for development, and the odd ones did not.
"""

import numpy as np

from scripts.common import print_table, records
from segmentanomaly import scan_text
from segmentanomaly.tables.labels import auc


def figures(documents: list[dict], alpha: float) -> list[str]:
    """Precision, recall and granularity are macro-averaged over detections and cases, as PAN does."""
    areas, precisions, recalls, pieces = [], [], [], []
    for document in documents:
        report = scan_text(document["text"], alpha=alpha)
        cases = document["foreign_spans"]
        truth, flagged = np.zeros((2, len(report.text)), bool)
        for start, end in cases:
            truth[start:end] = True
        scores = np.full(len(truth), min(segment.score for segment in report.segments))
        for segment in report.segments:
            scores[segment.start : segment.end + 2] = segment.score
        for passage in report.passages:
            flagged[passage.start : passage.end] = True
            precisions.append(truth[passage.start : passage.end].mean())
        areas += [auc(truth, scores)] if 0 < truth.mean() < 1 else []
        recalls += [flagged[start:end].mean() for start, end in cases]
        pieces += filter(
            None, (sum(p.start < end and start < p.end for p in report.passages) for start, end in cases)
        )
    precision = np.mean(precisions or [0])
    recall = np.mean(recalls)
    plagdet = 2 * precision * recall / max(precision + recall, 1e-9) / np.log2(1 + np.mean(pieces or [1]))
    return [f"{value:.2f}" for value in (np.mean(areas), precision, recall, plagdet)]


if __name__ == "__main__":
    rows = records("test/pan16_intrinsic")
    sets = {"Odd (held out)": rows[1::2], "All 36": rows}
    header = ["Documents", "alpha", "Mean AUC", "Precision", "Recall", "Plagdet"]
    print_table(
        header, ([name, alpha, *figures(own, alpha)] for name, own in sets.items() for alpha in (0.05, 0.5))
    )
