"""What a scan returns."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from segmentanomaly.results import Result
from segmentanomaly.text.document import SetAside

Verdict = Literal["unusual_passages", "nothing_unusual", "too_short"]
Difference = Literal["style", "subject", "style and subject"]


@dataclass(frozen=True)
class Segment:
    """A scored run of whole sentences. Only the most unusual few carry `reasons`."""

    start: int
    end: int
    score: float
    page: int | None = None
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Passage:
    """A run of sentences that differs from the rest.

    `p_value` is the chance that a single author's text of this length shows a passage so unusual.
    """

    start: int
    end: int
    page: int | None
    words: int
    p_value: float
    differs_in: Difference
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Report(Result):
    """The scan of one document. Offsets are half-open and index `text`.

    `passages` are flagged at level `alpha`. `subject_changes` differ in subject alone: they are
    notes, never flags. `p_value` is that of the most unusual passage, flagged or not, and `None`
    without a verdict. `words` counts all of `text`, and `scored_words` the prose that was scored.
    In a batch, `q_value` is the lowest false discovery rate at which this document is flagged.
    """

    kind: ClassVar[str] = "scan"

    name: str
    verdict: Verdict
    summary: str
    p_value: float | None
    alpha: float
    method: str
    language: str
    words: int
    scored_words: int
    passages: tuple[Passage, ...]
    subject_changes: tuple[Passage, ...]
    notes: tuple[str, ...]
    segments: tuple[Segment, ...] = field(repr=False)
    set_aside: tuple[SetAside, ...] = field(repr=False)
    page_starts: tuple[int, ...] = field(repr=False)
    text: str = field(repr=False)
    q_value: float | None = None

    @property
    def within_chance(self) -> bool:
        """Whether its passages are no more than chance gives in its batch."""
        return bool(self.passages) and self.q_value is not None and self.q_value > self.alpha

    def columns(self) -> list[str]:
        return [
            "document",
            "verdict",
            "start",
            "end",
            "page",
            "score",
            "flagged",
            "p_value",
            "reasons",
            "text",
        ]

    def rows(self) -> list[dict[str, Any]]:
        """One row for each segment, with the p-value and reasons of the passage that it lies in."""
        rows = []
        for segment in self.segments:
            middle = (segment.start + segment.end) // 2
            passage = next((p for p in self.passages if p.start <= middle < p.end), None)
            cells = (
                *(self.name, self.verdict, segment.start, segment.end, segment.page, segment.score),
                *(passage is not None, passage and passage.p_value, "; ".join((passage or segment).reasons)),
                self.text[segment.start : segment.end],
            )
            rows.append(dict(zip(self.columns(), cells, strict=True)))
        return rows

    def __str__(self) -> str:
        lines = [f"{self.name}: {self.summary}"]
        for passage in self.passages:
            place = f"page {passage.page}" if passage.page else f"characters {passage.start}-{passage.end}"
            lines.append(f"  {place}, p = {passage.p_value:.2g}: {'; '.join(passage.reasons)}")
        return "\n".join(lines)
