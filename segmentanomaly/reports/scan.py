"""A scan, in the terminal and on a page."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from segmentanomaly.documents.report import Passage, Report
from segmentanomaly.readers.formats import READERS, ending_of
from segmentanomaly.reports import terminal
from segmentanomaly.text.document import SetAside
from segmentanomaly.text.paragraphs import paragraph_spans

CAUTION = (
    "A difference in style is a reason to read closely, not proof of anything: "
    "a co-author, an editor or an unmarked quotation has the same effect."
)
_BLANK_LINE = "\n\n"
_BLOCKS = "▁▂▃▄▅▆▇█"


@dataclass(frozen=True)
class Bar:
    """The highest score in a stretch of the document, from 0 to 1."""

    start: int
    height: float
    page: int | None
    flagged: bool


def chance(p_value: float, name: str = "p") -> str:
    """Tails are extrapolated, so small values are not spelled out."""
    return f"{name} < 0.0001" if p_value < 1e-4 else f"{name} = {p_value:.2g}"


def place(report: Report, start: int, page: int | None) -> str:
    if page:
        return f"page {page}"
    if READERS.get(ending_of(report.name), "text") == "text":
        return f"line {report.text.count(chr(10), 0, start) + 1}"
    return f"paragraph {report.text.count(_BLANK_LINE, 0, start) + 1}"


def heading(report: Report, passage: Passage) -> str:
    where = place(report, passage.start, passage.page).capitalize()
    return f"{where}, {passage.words:,} words: differs in {passage.differs_in} ({chance(passage.p_value)})"


def bars(report: Report, most: int) -> list[Bar]:
    segments = report.segments
    count = min(most, len(report.segments))
    groups = [segments[len(segments) * i // count : len(segments) * (i + 1) // count] for i in range(count)]
    peaks = [max(group, key=lambda segment: segment.score) for group in groups]
    low = min((peak.score for peak in peaks), default=0)
    high = max((peak.score for peak in peaks), default=0)
    # The learned scores have a scale of their own, on which an ordinary document stays low.
    span = max(high - low, 14 if report.method in ("auto", "style") else 1e-9)
    return [
        Bar(
            peak.start,
            (peak.score - low) / span,
            peak.page,
            any(p.start <= (peak.start + peak.end) // 2 < p.end for p in report.passages),
        )
        for peak in peaks
    ]


def set_aside_by_kind(report: Report) -> dict[str, list[SetAside]]:
    kinds = defaultdict(list)
    for part in report.set_aside:
        kinds[part.kind.replace("_", " ")].append(part)
    return dict(sorted(kinds.items(), key=lambda item: -words_in(item[1])))


def words_in(parts: list[SetAside]) -> int:
    return sum(len(part.text.split()) for part in parts)


@dataclass
class Block:
    """A paragraph and its margins. A piece is (offset, text, "flagged", "subject", "aside" or "")."""

    kind: str
    pieces: list[tuple[int, str, str]]
    pages: list[int] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)


def blocks(report: Report, anchors: list[int]) -> list[Block]:
    """The text, cut wherever a mark begins or ends, and at each anchor."""
    text, marked = report.text, [*report.passages, *report.subject_changes]
    skipped = [part for part in report.set_aside if part.end > part.start]
    spans = paragraph_spans(text)
    skip_starts = [part.start for part in skipped]
    marked_spans = [(part.start, part.end) for part in marked] + [(part.start, part.end) for part in skipped]
    cuts = sorted({*anchors, *(edge for span in marked_spans for edge in span)})

    def aside_at(offset: int) -> SetAside | None:
        nearest = bisect_right(skip_starts, offset) - 1
        return skipped[nearest] if nearest >= 0 and offset < skipped[nearest].end else None

    def mark_at(offset: int) -> str:
        if aside_at(offset):
            return "aside"
        inside = next((passage for passage in marked if passage.start <= offset < passage.end), None)
        if inside is None:
            return ""
        return "subject" if inside.differs_in == "subject" else "flagged"

    found = []
    for start, end in spans:
        edges = [start, *cuts[bisect_right(cuts, start) : bisect_right(cuts, end - 1)], end]
        whole = aside_at(start)
        kind = whole.kind.replace("_", " ") if whole and whole.end >= end else ""
        found.append(Block(kind, [(a, text[a:b], mark_at(a)) for a, b in pairwise(edges)]))
    starts = [start for start, _ in spans]
    for passage in marked:
        found[bisect_right(starts, passage.start) - 1].passages.append(passage)
    for number, offset in enumerate(report.page_starts if found else (), 1):
        found[max(0, bisect_right(starts, offset) - 1)].pages.append(number)
    return found


def _show_part(console: Console, title: str, text: str, reasons: tuple[str, ...], style: str) -> None:
    console.print("\n" + title, style=style)
    console.print(f"  “{terminal.plain(text[:400], min(console.width - 6, 110))}”", style="italic")
    for reason in reasons:
        console.print(Padding(Text(f"- {terminal.plain(reason)}"), (0, 0, 0, 2), expand=False))


def show(report: Report, console: Console, top: int | None = None) -> None:
    colour = {"unusual_passages": "bold dark_orange", "nothing_unusual": "bold green"}.get(
        report.verdict, "bold"
    )
    console.print(Text.assemble(terminal.plain(report.name), ": ", (report.summary, colour)))
    if profile := bars(report, min(console.width - 2, 78)):
        console.print(
            Text.assemble(
                *(
                    (_BLOCKS[round(bar.height * 7)], "dark_orange" if bar.flagged else "grey58")
                    for bar in profile
                )
            )
        )
        if any(bar.flagged for bar in profile):
            console.print(
                "".join("^" if bar.flagged else " " for bar in profile).rstrip(), style="dark_orange"
            )
    for passage in (*report.passages, *report.subject_changes):
        is_note = passage.differs_in == "subject"
        title = ("A note, not a flag. " if is_note else "") + heading(report, passage)
        _show_part(
            console,
            title,
            report.text[passage.start : passage.end],
            passage.reasons,
            "" if is_note else "bold",
        )
    ranked = sorted(report.segments, key=lambda segment: -segment.score)[
        : top or 5 * (report.method != "auto")
    ]
    if ranked:
        console.print(
            f"\nHighest scores by {report.method}. Every text has some: a ranking is not a verdict.",
            style="bold",
        )
    for number, segment in enumerate(ranked, 1):
        title = (
            f"{number}. {place(report, segment.start, segment.page).capitalize()}, score {segment.score:.2f}"
        )
        _show_part(console, title, report.text[segment.start : segment.end], segment.reasons, "")
    aside = ", ".join(f"{kind} {words_in(parts):,}" for kind, parts in set_aside_by_kind(report).items())
    console.print(
        f"\nScored {report.scored_words:,} words." + (f" Words set aside: {aside}." if aside else ""),
        style="dim",
    )
    for note in (*report.notes, *([CAUTION] if report.passages else [])):
        console.print(terminal.plain(note))
