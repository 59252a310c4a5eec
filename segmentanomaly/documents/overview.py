"""What the scan of a batch returns."""

from dataclasses import dataclass
from typing import Any, ClassVar

from segmentanomaly.documents.report import Report
from segmentanomaly.documents.students import student_of
from segmentanomaly.results import Result

WITHIN_CHANCE = "That is within chance for a batch of this size, so it is not flagged."
_COLUMNS = "document flagged q_value p_value verdict passages words summary student reasons notes"


@dataclass(frozen=True)
class Failure(Result):
    """A document that could not be read."""

    kind: ClassVar[str] = "failure"

    name: str
    error: str


@dataclass(frozen=True)
class Batch(Result):
    """Reports in the order given, each with its `q_value`. `skipped` names files that are not documents."""

    kind: ClassVar[str] = "batch"

    reports: tuple[Report, ...]
    failures: tuple[Failure, ...]
    skipped: tuple[str, ...]
    notes: tuple[str, ...] = ()

    @property
    def flagged(self) -> list[Report]:
        """Those that stay unusual when the false discovery rate of the whole batch is held to alpha."""
        return list(filter(_is_flagged, self.reports))

    def columns(self) -> list[str]:
        return _COLUMNS.split()

    def rows(self) -> list[dict[str, Any]]:
        rows = [_cells(report) for report in self.reports]
        rows += [
            {"document": failure.name, "flagged": False, "verdict": "unreadable", "summary": failure.error}
            for failure in self.failures
        ]
        for row in rows:
            student = student_of(row["document"])
            row["student"] = student and student.name
        return [{column: row.get(column) for column in self.columns()} for row in rows]


def _is_flagged(report: Report) -> bool:
    return report.q_value is not None and report.q_value <= report.alpha


def _cells(report: Report) -> dict[str, Any]:
    return {
        "document": report.name,
        "flagged": _is_flagged(report),
        "q_value": report.q_value,
        "p_value": report.p_value,
        "verdict": report.verdict,
        "passages": len(report.passages),
        "words": report.words,
        "summary": f"{report.summary} {WITHIN_CHANCE}" if report.within_chance else report.summary,
        "reasons": "; ".join(reason for passage in report.passages for reason in passage.reasons),
        "notes": " ".join(report.notes),
    }
