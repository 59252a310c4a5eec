"""What a format's reader returns: paragraphs, and the text that stands outside their flow."""

import re
from dataclasses import dataclass, field, replace

from segmentanomaly import limits
from segmentanomaly.readers.kinds import PROSE, REASONS
from segmentanomaly.text.document import SetAside

PAGE = "page"
_FINISHED = re.compile(r"[.!?…:][\"'”’»«“‘›‹)\]\s]*\d{0,3}\s*$")
_SPACES = re.compile(r"[^\S\u00a0]{2,}|[^\S \u00a0]")


def finished(text: str) -> bool:
    """Whether `text` ends as a sentence does."""
    return bool(_FINISHED.search(text[-10:]))


@dataclass(frozen=True)
class Aside:
    """Text outside the flow, or with the kind PAGE, the start of a page."""

    kind: str
    text: str
    offset: int


@dataclass
class Paragraph:
    """`indent` is the left margin in points, where the format has one."""

    kind: str = PROSE
    indent: float = 0
    length: int = 0
    pieces: list[str] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, kind: str = PROSE) -> "Paragraph":
        made = cls(kind)
        made.add(text)
        return made

    @property
    def text(self) -> str:
        return "".join(self.pieces).rstrip()

    def add(self, text: str | None) -> None:
        if text and ("  " in text or not text.isprintable()):
            text = _SPACES.sub(" ", text)
        if text and (not self.pieces or self.pieces[-1][-1] == " "):
            text = text.lstrip()
        if text:
            self.pieces.append(text)
            self.length += len(text)

    def hide(self, text: str, *, leaves_gap: bool) -> None:
        """White text still takes room, and so parts the words around it."""
        self.attach("hidden", text)
        if leaves_gap:
            self.add(" ")

    def attach(self, kind: str, text: str = "") -> None:
        last = self.asides[-1] if self.asides else None
        if last and last.kind == kind == "hidden" and self.length - last.offset <= 1:
            self.asides[-1] = replace(last, text=last.text + text)
        elif kind == PAGE or text.strip():
            self.asides.append(Aside(kind, text, self.length))

    def absorb(self, other: "Paragraph") -> None:
        """Run on into `other`, closing a word that a hyphen split."""
        whole = "".join(self.pieces[-3:])
        if re.search(r"[a-z][-\u00ad¬] ?$", whole[-3:]) and other.text[:1].islower():
            del self.pieces[-3:]
            self.length -= len(whole)
            self.add(whole.rstrip()[:-1])
        else:
            self.add(" ")
        self.asides += [replace(aside, offset=aside.offset + self.length) for aside in other.asides]
        self.add(other.text)


@dataclass
class Flow:
    paragraphs: list[Paragraph] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def current(self) -> Paragraph:
        return self.paragraphs[-1] if self.paragraphs else self.begin()

    @property
    def text(self) -> str:
        """All that it holds, on one line."""
        parts = ([p.text, *(aside.text for aside in p.asides)] for p in self.paragraphs)
        return " ".join(text for part in parts for text in part if text)

    def begin(self, kind: str = PROSE, indent: float = 0) -> Paragraph:
        if self.paragraphs and not (self.paragraphs[-1].length or self.paragraphs[-1].asides):
            self.paragraphs.pop()
        self.paragraphs.append(Paragraph(kind, indent))
        return self.paragraphs[-1]

    def anchor(self, box: "Flow") -> None:
        """A text box comes before the paragraph that it is anchored in, which stays whole."""
        self.paragraphs[-1:-1] = box.paragraphs


def assemble(paragraphs: list[Paragraph], keep: frozenset[str]) -> tuple[str, list[SetAside], list[int]]:
    """The text, what is set aside, and where pages start. An aside that is kept follows its paragraph."""
    texts: list[str] = []
    marks, page_starts, start = [], [], 0
    for paragraph in paragraphs:
        text = paragraph.text
        returning = []
        if text and paragraph.kind != PROSE and paragraph.kind not in keep:
            marks.append(SetAside(paragraph.kind, REASONS[paragraph.kind], text, start, start + len(text)))
        for aside in paragraph.asides:
            place = start + min(aside.offset, len(text))
            own = " ".join(aside.text.split())
            if aside.kind == PAGE:
                page_starts.append(place)
            elif aside.kind in keep:
                returning.append(own)
            else:
                marks.append(SetAside(aside.kind, REASONS[aside.kind], own, place, place))
        for piece in filter(None, (text, *returning)):
            texts.append(piece)
            start += len(piece) + 2
        limits.check(start, limits.DOCUMENT_CHARACTERS, "characters in the text")
    end = max(start - 2, 0)
    marks = [mark if mark.end <= end else replace(mark, start=end, end=end) for mark in marks]
    return "\n\n".join(texts), marks, [min(place, end) for place in page_starts]
