"""The overview of a batch."""

import re

from segmentanomaly.documents.batch import Batch
from segmentanomaly.documents.report import Report
from segmentanomaly.reports.scan import CAUTION
from segmentanomaly.reports.tabular import Grid


def status(report: Report) -> str:
    if report.q_value is None:
        return "too short"
    if report.q_value <= report.alpha:
        return "unusual"
    return "within chance" if report.passages else "nothing unusual"


def ordered(batch: Batch) -> list[tuple[int, Report]]:
    """The reports with their places, the most unusual first."""
    return sorted(
        enumerate(batch.reports), key=lambda item: 2 if item[1].p_value is None else item[1].p_value
    )


def short_names(batch: Batch) -> list[str]:
    """Without the folder that all share."""
    names = [report.name for report in batch.reports]
    first, last = min(names, default=""), max(names, default="")
    shared = max(
        (end.end() for end in re.finditer(r"[/\\]", first) if last.startswith(first[: end.end()])), default=0
    )
    return [name[shared:] for name in names]


def file_stems(batch: Batch) -> list[str]:
    """A distinct, harmless file name for each report."""
    return [
        f"{number:03}-" + re.sub(r"[^\w-]+", "-", name)[-60:].strip("-")
        for number, name in enumerate(short_names(batch), 1)
    ]


def summary(batch: Batch) -> str:
    unread = f" {len(batch.failures)} could not be read." if batch.failures else ""
    return (
        f"{len(batch.flagged)} of {len(batch.reports)} documents differ in style somewhere, beyond what "
        f"chance gives in a batch of this size.{unread}"
    )


def figure(value: float | None) -> str:
    return "–" if value is None else "<0.0001" if value < 1e-4 else f"{value:.2g}"


def grids(batch: Batch, top: int | None = None) -> list[Grid]:
    names = short_names(batch)
    rows = [
        (names[place], status(r), figure(r.q_value), figure(r.p_value), len(r.passages), f"{r.words:,}")
        for place, r in ordered(batch)[:top]
    ]
    return [
        Grid(summary(batch), ("Document", "In this batch", "q", "p", "Passages", "Words"), rows),
        *([Grid(CAUTION)] if batch.flagged else []),
    ]
