"""Lines joined into paragraphs, across columns and pages."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from segmentanomaly.readers.flow import PAGE, Flow, finished
from segmentanomaly.readers.pdf import layout
from segmentanomaly.readers.pdf.lines import HYPHEN, Line, Page

_ITEM = re.compile(r"[•◦▪‣∙·–*\ue000-\uf8ff]\s?|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]\s|\[\d+\]\s")
_ACCENTS = dict(zip("´`¨ˆ˜ˇ˚¯", "\u0301\u0300\u0308\u0302\u0303\u030c\u030a\u0304", strict=True))
_LOOSE_ACCENT = re.compile(r"([´¨ˆ˜ˇ˚¯]|(?<=\w)`) ?([aeiouıyncszAEIOU])")
_COMPOUND = re.compile(r"-(?<=\w-)\w+")
_WORD = re.compile(r"\w+")
_FEWEST_DIVIDED = 0.015  # of the lines end in a hyphen, where the typesetter divides words
_LAST_WORD = re.compile(r"\w*$")
_FIRST_WORD = re.compile(r"\w*")


@dataclass(frozen=True)
class _Placed:
    """A line, with its distance from each margin of its column."""

    line: Line
    indent: float
    slack: float


class _Joiner:
    def __init__(self, pages: list[Page]) -> None:
        self.flow, self.size = Flow(), layout.body_size(pages)
        self.leading = layout.usual_leading(pages, self.size)
        texts = [line.text for page in pages for line in page.lines]
        self.divides_words = len(texts) < 100 or sum(map(_is_hyphenated, texts)) > _FEWEST_DIVIDED * len(
            texts
        )
        whole = " ".join(texts).lower()
        self.words = set() if self.divides_words else set(_WORD.findall(whole))
        self.compounds = {
            _last_word(whole[max(0, found.start() - 30) : found.start()]) + found[0]
            for found in _COMPOUND.finditer(whole)
        }
        self.previous: _Placed | None = None
        self.lines = 0  # in the current paragraph
        self.waiting: list[tuple[str, str]] = []

    def joint(self, before: str, after: str) -> str:
        """What stands between two lines.

        A hyphen stays if the document spells the word with one elsewhere, or does not divide words.
        """
        if not _is_hyphenated(before):
            return " "
        stem = _last_word(before[-31:-1])
        rest = _FIRST_WORD.findall(after)[0]
        if rest in ("and", "or"):
            return "- "
        if not rest.islower() or f"{stem}-{rest}".lower() in self.compounds:
            return "-"
        return "" if self.divides_words or f"{stem}{rest}".lower() in self.words else "-"

    def _breaks(self, last: _Placed, this: _Placed, same_column: bool) -> bool:
        a, b = last.line, this.line
        size = a.size
        ended = finished(a.text)
        shift = this.indent - last.indent
        if same_column and not 0.3 * size < b.y - a.y < 1.3 * self.leading * max(1, size / self.size):
            return ended or not (
                b.text[0].islower() and last.slack < 2 * size and b.y - a.y < 2 * self.leading
            )
        if a.text.endswith(HYPHEN) and same_column:
            return False
        if abs(b.size - size) > 0.06 * size and (ended or not same_column or not b.text[0].islower()):
            return True
        room = last.slack - 0.55 * size * len(b.text.partition(" ")[0])
        if room > (1 if ended else 7) * size or (ended and _ITEM.match(b.text)):
            return True
        if not same_column and abs(shift) > 3.5 * size:
            return True
        return ended and (shift > 0.6 * size or (shift < -0.6 * size and self.lines > 1))

    def add(self, placed: _Placed, same_column: bool, notes: dict[str, list[Line]]) -> None:
        """Each note that the line cites is taken from `notes`, and put at its mark."""
        line, last = placed.line, self.previous
        if last is None or self._breaks(last, placed, same_column):
            self.close()
            self.flow.begin("heading" if line.size > 1.15 * self.size and len(line.text) < 90 else "prose")
            self.flow.current.indent = -1 if _ITEM.match(line.text) else placed.indent
            self.lines = 0
        else:
            self.flow.current.add(self.joint(last.line.text, line.text))
        paragraph = self.flow.current
        paragraph.indent = min(paragraph.indent, placed.indent)
        self.lines += 1
        self.previous = placed
        for kind, text in self.waiting:
            paragraph.attach(kind, text)
        self.waiting = []
        spelled = _spelled(line.text)
        start = 0
        for offset, mark in sorted(line.marks):
            paragraph.add(spelled[start:offset])
            paragraph.attach("footnote", self.notes(notes.pop(mark, [])))
            start = offset
        paragraph.add(spelled[start:])

    def close(self) -> None:
        """One line shows no margin: its indent may be that of a first line."""
        if self.previous and self.lines == 1:
            self.flow.current.indent = 0
        if self.previous and self.previous.line.text.endswith((HYPHEN, "-")):
            self.flow.current.add("-" if self.previous.line.text[-2:-1].isalpha() else "")
        self.flow.current.indent = max(self.flow.current.indent, 0)

    def notes(self, lines: list[Line]) -> str:
        joints = [self.joint(a.text, b.text) for a, b in pairwise(lines)]
        return "".join(_spelled(line.text) + joint for line, joint in zip(lines, [*joints, ""], strict=False))


def _is_hyphenated(line: str) -> bool:
    return line.endswith((HYPHEN, "-", "\u00ad")) and line[-2:-1].isalpha()


def _last_word(text: str) -> str:
    return _LAST_WORD.findall(text)[0]


def _spelled(text: str) -> str:
    """Without a hyphen at its end, and with each accent on its letter."""
    text = text[:-1] if _is_hyphenated(text) else text.replace(HYPHEN, "-")
    if text.isascii():
        return text
    return _LOOSE_ACCENT.sub(
        lambda found: unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]]), text
    )


def _margins(columns: list[list[Line]]) -> list[tuple[float, float]]:
    """Each column's own edges or, where it has too little prose to show them, those of columns like it."""
    edges = []
    for column in columns:
        full = [line for line in column if len(line.text) > 35] or column
        rights = sorted(line.right for line in full)
        edges.append((min(line.left for line in full), rights[len(rights) * 9 // 10]))
    usual: dict[tuple[int, int], int] = defaultdict(int)
    for (left, right), column in zip(edges, columns, strict=True):
        usual[round(left / 2) * 2, round(right / 4) * 4] += len(column)
    common = [edge for edge, lines in Counter(usual).most_common(4) if lines > sum(usual.values()) / 12]

    def fitted(left: float, right: float) -> tuple[float, float]:
        around = [(a, b) for a, b in common if a - 3 <= left and right <= b + 6]
        return min(around, key=lambda edge: abs(edge[0] - left) + abs(edge[1] - right), default=(left, right))

    return [fitted(*edge) for edge in edges]


def flow_of(pages: list[Page]) -> Flow:
    joiner = _Joiner(pages)
    layout.remove_running_headers(pages, joiner.size, joiner.leading)
    by_page = [layout.columns(page.lines) for page in pages]
    margins = iter(_margins([column for columns in by_page for column in columns]))
    open_note = False
    for page, columns in zip(pages, by_page, strict=True):
        joiner.waiting += [(PAGE, ""), *page.asides]
        for column in columns:
            left, right = next(margins)
            foot = layout.first_footnote(column, joiner.size, joiner.leading, open_note)
            layout.take_marks(column[:foot], column[foot:])
            notes = layout.notes_by_mark(column[:foot], column[foot:])
            for place, line in enumerate(column[:foot]):
                joiner.add(_Placed(line, line.left - left, right - line.right), place > 0, notes)
            joiner.flow.current.attach("footnote", joiner.notes(notes[""]))
            open_note = (
                foot < len(column)
                and not finished(column[-1].text)
                and column[-1].right > right - 2 * joiner.size
            )
    joiner.close()
    for kind, text in joiner.waiting:
        joiner.flow.current.attach(kind, text)
    return joiner.flow
