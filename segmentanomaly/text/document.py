"""A document as read: its text, its pages, and the parts that are not the author's prose."""

from bisect import bisect_right
from dataclasses import dataclass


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
    """`text` is the body in reading order. `set_aside` is in order and does not overlap.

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
