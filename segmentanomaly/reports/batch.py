"""The overview of a batch."""

import re

from segmentanomaly.documents.overview import Batch
from segmentanomaly.documents.report import Report
from segmentanomaly.documents.shared import COPY_NOTE
from segmentanomaly.errors import some
from segmentanomaly.reports.scan import CAUTION
from segmentanomaly.reports.tabular import Grid


def status(report: Report) -> str:
    if report.q_value is None:
        return "too short"
    if report.within_chance:
        return "within chance"
    return "unusual" if report.passages else "nothing unusual"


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
    unread = f" Could not be read: {len(batch.failures):,} more." if batch.failures else ""
    return f"Flagged: {len(batch.flagged):,} of {len(batch.reports):,} documents.{unread}"


def notes(batch: Batch) -> list[str]:
    """What a reader of the overview would otherwise find only in single reports."""
    named = list(zip(short_names(batch), batch.reports, strict=True))
    copies = [name for name, report in named if any(note.startswith(COPY_NOTE) for note in report.notes)]
    found = list(batch.notes)
    if any(report.within_chance for report in batch.reports):
        found.append(
            "“Within chance” would be flagged if scanned alone, as some honest work in every large batch "
            "would. Read those next."
        )
    if copies:
        found.append(f"These share half or more with another, which their reports name: {some(copies, 20)}.")
    return found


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
        *map(Grid, notes(batch)),
        *([Grid(CAUTION)] if batch.flagged else []),
    ]
