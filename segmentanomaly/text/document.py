"""A document as read: its text, its pages, and the parts that are not the author's prose."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace

from segmentanomaly.text.prose import Prose, parse


@dataclass(frozen=True)
class SetAside:
    """Text that is not scored, and why.

    `start` and `end` index the document's text. What left the flow, such as a footnote or a
    running header, has `start == end`, at the place where it stood.
    """

    kind: str
    reason: str
    text: str
    start: int
    end: int
    page: int | None = None


@dataclass(frozen=True)
class Document:
    """`text` is the body in reading order. `set_aside` is in order.

    `page_starts[i]` is the offset at which page `i + 1` begins. `notes` are sentences for the
    reader of the report, such as a warning about damaged or disguised text.
    """

    text: str
    name: str = "text"
    set_aside: tuple[SetAside, ...] = ()
    page_starts: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    language: str = "en"

    def page_at(self, offset: int) -> int | None:
        return max(1, bisect_right(self.page_starts, offset)) if self.page_starts else None

    def with_set_aside(self, parts: Iterable[SetAside]) -> "Document":
        """Set these aside too. They do not overlap, though a note may stand inside one."""
        return replace(
            self, set_aside=tuple(sorted((*self.set_aside, *parts), key=lambda part: (part.start, part.end)))
        )

    def with_notes(self, notes: Iterable[str]) -> "Document":
        return replace(self, notes=(*self.notes, *notes))

    @property
    def skipped(self) -> list[tuple[int, int]]:
        return [(part.start, part.end) for part in self.set_aside if part.end > part.start]

    def parse(self, model: str | None = None) -> Prose:
        """The sentences that are not set aside."""
        return parse(self.text, language=self.language, skip=self.skipped, model=model)

    def prose_text(self) -> str:
        """The text without what is set aside."""
        edges = [0, *(edge for span in self.skipped for edge in span), len(self.text)]
        return "".join(self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
